# Prometheus's rules for Ninefold. Name this file under `rule_files`.
# The numbers 2000, 50000 and 2048 are the defaults of --target, --cap and --max-calls, and 100 is
# the target of the other variants' shelves.
groups:
  - name: ninefold
    rules:
      - alert: NinefoldInternalErrors
        expr: increase(ninefold_calls_total{code="internal"}[5m]) > 0
        labels: { severity: critical }
        annotations: { summary: "Calls are failing in the server, whose log has the cause." }
      - alert: NinefoldUnavailable
        expr: |
          sum by (job) (rate(ninefold_calls_total{code="unavailable"}[5m]))
            > 0.01 * sum by (job) (rate(ninefold_calls_total[5m]))
        for: 5m
        labels: { severity: critical }
        annotations: { summary: "Over 1% of calls are refused as unavailable." }
      - alert: NinefoldSlowMoves
        expr: |
          histogram_quantile(0.99,
            sum by (job, le) (rate(ninefold_call_seconds_bucket{method="MakeMoves"}[5m]))) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "One move in a hundred takes over 250 ms." }
      - alert: NinefoldNearCallLimit
        expr: ninefold_calls_in_flight > 0.8 * 2048
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "The calls in flight are near --max-calls." }
      - alert: NinefoldEvictions
        expr: increase(ninefold_connections_evicted_total[5m]) > 0
        labels: { severity: warning }
        annotations: { summary: "A caller leaves too much open, and is being disconnected." }
      - alert: NinefoldClockFault
        expr: increase(ninefold_clock_faults_total[5m]) > 0
        labels: { severity: warning }
        annotations: { summary: "The database's clock has jumped, or this machine's differs from it." }
      - alert: NinefoldShelfLow
        expr: ninefold_pool_puzzles{variant="classic"} < 2000 or ninefold_pool_puzzles < 100
        for: 1h
        labels: { severity: warning }
        annotations: { summary: "A shelf has been below its target for an hour." }
      - alert: NinefoldShelfFull
        expr: ninefold_pool_puzzles >= 50000
        labels: { severity: warning }
        annotations: { summary: "A shelf has reached --cap, so its players may run out." }
      - alert: NinefoldDailiesRunningOut
        expr: ninefold_pool_last_daily_timestamp_seconds - time() < 5 * 86400
        for: 15m
        labels: { severity: critical }
        annotations: { summary: "The dailies run out within five days, so no stocker runs." }
      - alert: NinefoldStockerStalled
        expr: time() - max by (level) (ninefold_stocker_last_success_timestamp_seconds) > 2 * 86400
        labels: { severity: warning }
        annotations: { summary: "No stocker has added a puzzle of this level for two days." }
      - alert: NinefoldStockerFailing
        expr: increase(ninefold_stocker_failures_total[5m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "The stocker cannot use the database." }
