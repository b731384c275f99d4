# Four shards of the gate. The image is yours: Java 17, /opt/xcheck.jar and /opt/redis-server.
# The claim must allow ReadWriteMany. When the job has ended, join the shards in a pod that mounts it:
#
#   java -jar /opt/xcheck.jar report /reports/shard-* --out /reports/joined
apiVersion: batch/v1
kind: Job
metadata:
  name: xcheck-gate
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A shard with a finding is neither run again nor allowed to stop the others.
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: xcheck
          image: registry.example/server-with-xcheck
          command: [java, -jar, /opt/xcheck.jar]
          args:
            - gate
            - --target=exec:/opt/redis-server
            - --scripts=100000
            - --shard=$(SHARD)/4
            - --out=/reports/shard-$(SHARD)
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          resources:
            requests: { cpu: "2", memory: 2Gi }
          volumeMounts:
            - { name: reports, mountPath: /reports }
      volumes:
        - name: reports
          persistentVolumeClaim:
            claimName: xcheck-reports
