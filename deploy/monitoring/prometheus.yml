global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
alerting:
  alertmanagers:
    # Name yours, such as alertmanager.monitoring:9093. Until then, alerts show only in Prometheus.
    - static_configs: [{targets: []}]
scrape_configs:
  - job_name: roundhouse
    kubernetes_sd_configs:
      - role: pod
        namespaces: {own_namespace: true}
    relabel_configs:
      - {source_labels: [__meta_kubernetes_pod_container_port_name], regex: metrics, action: keep}
      - {source_labels: [__meta_kubernetes_pod_label_part], target_label: part}
      - {source_labels: [__meta_kubernetes_pod_name], target_label: instance}
