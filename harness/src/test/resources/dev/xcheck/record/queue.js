// A BullMQ queue with two workers, retries, and a listener that blocks on the stream of events.
const { Queue, QueueEvents, Worker } = require('bullmq');

const connection = { host: process.env.REDIS_HOST, port: Number(process.env.REDIS_PORT) };
const JOBS = 150;

async function main() {
  const queue = new Queue('mail', { connection, streams: { events: { maxLen: 250 } } });
  const events = new QueueEvents('mail', { connection });
  await events.waitUntilReady();
  let completed = 0;
  const done = new Promise((resolve) => events.on('completed', () => ++completed === JOBS && resolve()));
  const work = async (job) => {
    await job.updateProgress(50);
    if (job.data.number % 10 === 0 && job.attemptsMade === 0) throw new Error('try again');
  };
  const workers = [1, 2].map(() => new Worker('mail', work, { connection }));
  for (let number = 0; number < JOBS; number++) {
    await queue.add('send', { number }, { attempts: 2, backoff: 20 });
  }
  await done;
  await Promise.all([...workers, events, queue].map((part) => part.close()));
}

main();
