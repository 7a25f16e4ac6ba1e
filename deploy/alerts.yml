# Example Prometheus rules. Every replica reports the same database gauges, hence max().
groups:
  - name: tripapi
    rules:
      - alert: TripsNeedAttention
        expr: max(tripapi_trips_needing_attention) > 0
        labels: { severity: page }
        annotations: { summary: "{{ $value }} trips need a person. They are listed first in the console." }
      - alert: MessagesFailing
        expr: max(tripapi_failed_messages) > 0
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "{{ $value }} messages failed or found no saga. See the console's Messages page." }
      - alert: DatabaseUnreachable
        expr: min(tripapi_store_up) == 0 or absent(tripapi_store_up)
        for: 1m
        labels: { severity: page }
        annotations: { summary: "tripapi is down, or cannot write to its database." }
      - alert: LinkUnwell
        expr: max by (link) (tripapi_link_up) == 0
        for: 5m
        labels: { severity: ticket }
        annotations: { summary: "Every replica finds the {{ $labels.link }} unwell. Their logs have the cause." }
      - alert: DeadlinesLate
        expr: max(tripapi_deadline_lag_seconds) > 30
        for: 2m
        labels: { severity: page }
        annotations: { summary: "Deadlines fire {{ $value | humanizeDuration }} late. The disk may be full." }
      - alert: WorkWaiting
        expr: max by (queue) (tripapi_outbox_age_seconds) > 120
        for: 5m
        labels: { severity: page }
        annotations: { summary: "Work for {{ $labels.queue }} has waited {{ $value | humanizeDuration }}." }
      - alert: SupplierFailing
        expr: >
          sum by (supplier) (rate(tripapi_supplier_errors_total[5m]))
          / sum by (supplier) (rate(tripapi_supplier_call_seconds_count[5m])) > 0.25
        for: 5m
        labels: { severity: ticket }
        annotations: { summary: "More than a quarter of the calls to {{ $labels.supplier }} fail." }
