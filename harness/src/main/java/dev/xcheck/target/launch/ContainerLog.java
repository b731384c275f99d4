package dev.xcheck.target.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.model.Frame;
import dev.xcheck.target.resp.Polling;
import java.time.Duration;

/** The container's output, as the engine streams it. */
final class ContainerLog {
    private static final Duration DELAY = Duration.ofSeconds(2);

    private final StringBuilder unread = new StringBuilder();
    private long received;
    private volatile boolean ended;

    /** An engine starts each time from the container's first start. */
    synchronized void follow(DockerClient docker, String id) {
        ended = false;
        docker.logContainerCmd(id)
                .withStdOut(true)
                .withStdErr(true)
                .withFollowStream(true)
                .exec(new ResultCallback.Adapter<Frame>() {
                    private long streamed;

                    @Override
                    public void onNext(Frame frame) {
                        streamed += frame.getPayload().length;
                        add(frame.getPayload(), streamed);
                    }

                    @Override
                    public void onError(Throwable lost) {
                        onComplete();
                    }

                    @Override
                    public void onComplete() {
                        ended = true;
                        super.onComplete();
                    }
                });
    }

    private synchronized void add(byte[] bytes, long streamed) {
        if (streamed > received) {
            received = streamed;
            unread.append(new String(bytes, UTF_8));
            unread.delete(0, Math.max(0, unread.length() - ServerLog.MAX_CHARS));
        }
    }

    void awaitEnd() {
        Polling.until(DELAY, () -> ended);
    }

    synchronized String take() {
        String taken = unread.toString();
        unread.setLength(0);
        return taken;
    }
}
