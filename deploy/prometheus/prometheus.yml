# Scrapes emlscope. See docs/operations.md.
global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: emlscope
    authorization:
      # Beside this file, and readable by Prometheus alone: a key with the scope metrics:read.
      credentials_file: emlscope.key
    static_configs:
      # Each instance, never their load balancer: an instance counts only its own calls.
      - targets: ["127.0.0.1:8000"]
