/** Its names are all under `.example` and it changes no signal, so using it unedited does no harm. */
export const EXAMPLE_POLICY = `# A policy for emlscope. Every key is optional: delete what you do not need.
# Check it:  emlscope policy check policy.yaml
# Try it:    emlscope analyze message.eml --policy policy.yaml

# Your own domains, and the mail servers whose Authentication-Results you believe.
domains: [corp.example]
# trusted_receivers: [mx.corp.example]

# People whose name scores when it comes from neither their address nor a colleague's.
vips:
  - name: Odile Varenne
    addresses: [odile.varenne@corp.example]

# Suppliers and customers. Look-alikes of their domains score, and so does their name from elsewhere.
partners:
  - name: Tessaro Freight
    domains: [tessaro-freight.example]

# Services that write in your name. They count only when authenticated.
vendors: [payslips.example]

# Phishing drills. Give a DKIM domain or the sending addresses: anyone can write a header.
simulations:
  - name: Awareness drill
    dkim_domains: [drills.example]
    ips: [192.0.2.0/28]
    header: X-Drill

# Senders whose authenticated mail gets no points from wording, names or links. Dangerous files still score.
allow:
  - letter@trade-weekly.example

# What you know to be bad. A domain covers its subdomains, and entries may be defanged.
block:
  domains:
    - mailbox-renewal[.]example
  urls:
    - hxxps://files.example/shared/invoice
  emails: []
  ips: [] # addresses or CIDR ranges
  hashes: [] # MD5, SHA-1 or SHA-256

# The points of built-in signals, from 0 to 100. GET /v1/signals lists their ids.
signals:
  # link_shortener: 0

# Your own signals, as CEL conditions over the analysis. This one is custom_file_to_payroll.
rules:
  - id: file_to_payroll
    label: { en: A file was sent to the payroll desk, fr: Un fichier a été envoyé au service de paie }
    points: 10
    when: >
      message.to.exists(t, t.address == "payroll@corp.example") && size(attachments) > 0
`;
