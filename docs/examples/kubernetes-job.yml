# Four shards of the gate. The image is yours: xcheck's archive unpacked in /opt/xcheck, and /opt/redis-server. It
# needs glibc, zlib, libstdc++, a shell with readlink, dirname and rm, and a writable /tmp; no Java and no root.
# The claim must allow ReadWriteMany. When the job has ended, join the shards in a pod that mounts it:
#
#   /opt/xcheck/bin/xcheck report /reports/shard-* --out /reports/joined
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
          command: [/opt/xcheck/bin/xcheck]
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
