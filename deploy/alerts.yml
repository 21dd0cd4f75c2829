# Every gateway reports the gauges of the whole platform, so rules take their max, never their sum.
groups:
  - name: roundhouse
    rules:
      - alert: PartDown
        expr: up{job=~"roundhouse.*"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer. Read its log."
      - alert: NoGateway
        expr: absent(roundhouse_open_streams)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No gateway reports, so the alerts on Redis, queues and games cannot fire.
      - alert: RedisUnreachable
        expr: max by (redis) (roundhouse_redis_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No gateway reaches the Redis of the {{ $labels.redis }}."
      - alert: RedisLostData
        expr: max(roundhouse_redis_data_lost) > 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: Redis has lost acknowledged data, so nothing is served. See docs/operating.md.
      - alert: ArchiveLostGames
        expr: max(roundhouse_archive_lost_games) > 0
        labels: {severity: critical}
        annotations:
          summary: The archive lacks finished games. See docs/operating.md.
      - alert: RedisNearlyFull
        expr: max by (node) (roundhouse_redis_memory_bytes / (roundhouse_redis_max_memory_bytes > 0)) > 0.8
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Redis is over 80% full, and will refuse moves when full. Check the archive, or add memory.
      - alert: RequestsFailing
        expr: sum(rate(roundhouse_requests_total{status=~"5.."}[5m])) / sum(rate(roundhouse_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of public calls fail. A gateway's /readyz names the parts that do not serve.
      - alert: MovesSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(roundhouse_request_seconds_bucket{call="PlayMove"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One move in a hundred takes over a second. Add replicas of the busiest part.
      - alert: HandoversLate
        expr: histogram_quantile(0.99, sum by (le, inbox) (rate(roundhouse_handover_lag_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Wake-ups of {{ $labels.inbox }} wait over a second. Add replicas."
      - alert: InboxBacklog
        expr: max by (inbox) (roundhouse_inbox_depth) > 2000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The inbox of {{ $labels.inbox }} is not being emptied."
      - alert: QueueBacklog
        expr: max by (queue) (roundhouse_queue_depth{queue!="routing-jobs"}) > 50
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Live games wait in the {{ $labels.queue }} queue. Add workers."
      - alert: NoWorker
        expr: max by (queue) (roundhouse_worker_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The {{ $labels.queue }} queue has no worker."
      - alert: GamesParked
        expr: max(roundhouse_parked_games) > 0
        labels: {severity: critical}
        annotations:
          summary: A service keeps failing on a game, which waits for an operator. See docs/operating.md.
      - alert: ServiceSecretRefused
        expr: sum(rate(roundhouse_unauthenticated_calls_total[5m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Calls between services are refused. A part has the wrong secret, or an unknown client is on the network.
