apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "pool-progress.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      {{- include "pool-progress.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "pool-progress.labels" . | nindent 8 }}
        app.kubernetes.io/component: plugin
      annotations:
        checksum/config: {{ include "pool-progress.files" . | sha256sum | quote }}
        # Or the emptyDir would keep the autoscaler from removing the node.
        cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
    spec:
      {{- include "pool-progress.podSettings" . | nindent 6 }}
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 15
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "pool-progress.selector" . | nindent 14 }}
      containers:
        - name: nginx
          image: {{ include "pool-progress.image" . | quote }}
          {{- include "pool-progress.containerSettings" . | nindent 10 }}
          command: [bash, /etc/plugin/serve.sh, /etc/plugin/nginx.conf, /var/cert/tls.crt, "60"]
          ports:
            - name: https
              containerPort: 9443
          readinessProbe:
            httpGet:
              scheme: HTTPS
              port: https
              path: /plugin-manifest.json
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            tcpSocket:
              port: https
            periodSeconds: 20
          lifecycle:
            # Goes on serving until the Service has stopped sending requests here.
            preStop:
              exec:
                command: [sleep, "5"]
          volumeMounts:
            - name: config
              mountPath: /etc/plugin
              readOnly: true
            - name: certificate
              mountPath: /var/cert
              readOnly: true
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: config
          configMap:
            name: {{ include "pool-progress.name" . }}
        - name: certificate
          secret:
            secretName: {{ include "pool-progress.name" . }}-cert
        - name: tmp
          emptyDir: {}
