# promtool test rules alerts_test.yml. In each test, one series must raise the alert and the others must not.
rule_files:
  - alerts.yml

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="emlscope", instance="a"}', values: "1 0 0 0 0" }
      - { series: 'up{job="emlscope", instance="b"}', values: "1 1 1 1 0" }
      - { series: 'emlscope_workers{job="emlscope", instance="b"}', values: "2 0 2 2 2" }
    alert_rule_test:
      - eval_time: 4m
        alertname: EmlscopeDown
        exp_alerts:
          - exp_labels: { severity: critical, job: emlscope, instance: a }
            exp_annotations: { summary: "a cannot be scraped or has no worker. Ask its /readyz." }

  - interval: 1m
    input_series:
      - { series: 'emlscope_http_requests_total{instance="a", route="/v1/me", status="200"}', values: "0+9x15" }
      - { series: 'emlscope_http_requests_total{instance="a", route="/v1/me", status="500"}', values: "0+1x15" }
      - { series: 'emlscope_http_requests_total{instance="a", route="/healthz", status="200"}', values: "0+60x15" }
      - { series: 'emlscope_http_requests_total{instance="b", route="/v1/me", status="429"}', values: "0+99x15" }
      - { series: 'emlscope_http_requests_total{instance="b", route="/v1/me", status="500"}', values: "0+1x15" }
    alert_rule_test:
      - eval_time: 15m
        alertname: EmlscopeCallsFailing
        exp_alerts:
          - exp_labels: { severity: critical, instance: a }
            exp_annotations: { summary: "Over 5% of the calls to a fail." }

  - interval: 1m
    input_series:
      - { series: 'emlscope_feed_age_seconds{feed="kev", enabled="true"}', values: "200000+60x70" }
      - { series: 'emlscope_feed_age_seconds{feed="epss", enabled="true"}', values: "80000+60x70" }
      - { series: 'emlscope_feed_age_seconds{feed="poc", enabled="false"}', values: "900000+60x70" }
      - { series: 'emlscope_list_age_seconds{list="established", enabled="true"}', values: "600000+60x70" }
    alert_rule_test:
      - eval_time: 70m
        alertname: EmlscopeDataStale
        exp_alerts:
          - exp_labels: { severity: warning, feed: kev }
            exp_annotations: { summary: "kev is out of date. See `cve status` or `lists status`." }
