# For `promtool test rules`. Each alert is quiet at first, and fires once its fault has begun.
rule_files: [../deploy/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'ninefold_calls_total{method="GetGame",code="internal"}', values: 0x120 1+0x60 }
    alert_rule_test:
      - { alertname: NinefoldInternalErrors, eval_time: 110m }
      - alertname: NinefoldInternalErrors
        eval_time: 122m
        exp_alerts:
          - exp_labels: { method: GetGame, code: internal, severity: critical }
            exp_annotations: { summary: "Calls are failing in the server, whose log has the cause." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_calls_total{job="n",code="ok"}', values: 0+100x180 }
      - { series: 'ninefold_calls_total{job="n",code="unavailable"}', values: 0x120 0+5x60 }
    alert_rule_test:
      - { alertname: NinefoldUnavailable, eval_time: 110m }
      - alertname: NinefoldUnavailable
        eval_time: 140m
        exp_alerts:
          - exp_labels: { job: "n", severity: critical }
            exp_annotations: { summary: "Over 1% of calls are refused as unavailable." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_call_seconds_bucket{job="n",method="MakeMoves",le="0.128"}', values: 0+100x120 12000x60 }
      - { series: 'ninefold_call_seconds_bucket{job="n",method="MakeMoves",le="0.512"}', values: 0+100x180 }
      - { series: 'ninefold_call_seconds_bucket{job="n",method="MakeMoves",le="+Inf"}', values: 0+100x180 }
    alert_rule_test:
      - { alertname: NinefoldSlowMoves, eval_time: 110m }
      - alertname: NinefoldSlowMoves
        eval_time: 140m
        exp_alerts:
          - exp_labels: { job: "n", severity: warning }
            exp_annotations: { summary: "One move in a hundred takes over 250 ms." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_calls_in_flight', values: 100x120 2000x60 }
    alert_rule_test:
      - { alertname: NinefoldNearCallLimit, eval_time: 110m }
      - alertname: NinefoldNearCallLimit
        eval_time: 130m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "The calls in flight are near --max-calls." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_connections_evicted_total', values: 3x120 4x60 }
    alert_rule_test:
      - { alertname: NinefoldEvictions, eval_time: 110m }
      - alertname: NinefoldEvictions
        eval_time: 122m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "A caller leaves too much open, and is being disconnected." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_clock_faults_total', values: 0x120 1x60 }
    alert_rule_test:
      - { alertname: NinefoldClockFault, eval_time: 110m }
      - alertname: NinefoldClockFault
        eval_time: 122m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "The database's clock has jumped, or this machine's differs from it." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_pool_puzzles{variant="classic",level="hard"}', values: 2000x120 1999x90 }
      - { series: 'ninefold_pool_puzzles{variant="x",level="hard"}', values: 100x210 }
    alert_rule_test:
      - { alertname: NinefoldShelfLow, eval_time: 110m }
      - alertname: NinefoldShelfLow
        eval_time: 190m
        exp_alerts:
          - exp_labels: { variant: classic, level: hard, severity: warning }
            exp_annotations: { summary: "A shelf has been below its target for an hour." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_pool_puzzles{level="easy"}', values: 49999x120 50000x60 }
    alert_rule_test:
      - { alertname: NinefoldShelfFull, eval_time: 110m }
      - alertname: NinefoldShelfFull
        eval_time: 130m
        exp_alerts:
          - exp_labels: { level: easy, severity: warning }
            exp_annotations: { summary: "A shelf has reached --cap, so its players may run out." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_pool_last_daily_timestamp_seconds{level="easy"}', values: 439200x180 }
    alert_rule_test:
      - { alertname: NinefoldDailiesRunningOut, eval_time: 110m }
      - alertname: NinefoldDailiesRunningOut
        eval_time: 150m
        exp_alerts:
          - exp_labels: { level: easy, severity: critical }
            exp_annotations: { summary: "The dailies run out within five days, so no stocker runs." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_stocker_last_success_timestamp_seconds{level="easy"}', values: 0x3000 }
    alert_rule_test:
      - { alertname: NinefoldStockerStalled, eval_time: 110m }
      - alertname: NinefoldStockerStalled
        eval_time: 49h
        exp_alerts:
          - exp_labels: { level: easy, severity: warning }
            exp_annotations: { summary: "No stocker has added a puzzle of this level for two days." }
  - interval: 1m
    input_series:
      - { series: 'ninefold_stocker_failures_total', values: 0x120 0+9x60 }
    alert_rule_test:
      - { alertname: NinefoldStockerFailing, eval_time: 110m }
      - alertname: NinefoldStockerFailing
        eval_time: 130m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "The stocker cannot use the database." }
