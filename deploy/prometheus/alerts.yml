groups:
  - name: emlscope
    rules:
      - alert: EmlscopeDown
        expr: up{job="emlscope"} == 0 or emlscope_workers == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped or has no worker. Ask its /readyz."

      # The calls of probes and scrapes are left out, or they would hide the failures of a quiet server.
      - alert: EmlscopeCallsFailing
        expr: |
          sum by (instance) (rate(emlscope_http_requests_total{route=~"/v1.*", status=~"5.."}[5m]))
            / sum by (instance) (rate(emlscope_http_requests_total{route=~"/v1.*"}[5m])) > 0.05
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "Over 5% of the calls to {{ $labels.instance }} fail."

      # These feeds and the block lists are synced at least daily, and the established list weekly.
      - alert: EmlscopeDataStale
        expr: |
          max by (feed) (emlscope_feed_age_seconds{enabled="true", feed=~"kev|nvd_modified|epss|poc"}) > 2 * 86400
            or max by (list) (emlscope_list_age_seconds{enabled="true", list!="established"}) > 2 * 86400
            or max by (list) (emlscope_list_age_seconds{enabled="true", list="established"}) > 14 * 86400
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.feed }}{{ $labels.list }} is out of date. See `cve status` or `lists status`."
