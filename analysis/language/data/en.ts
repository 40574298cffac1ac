import type { Language } from "./language.ts";

export const EN: Language = {
  roles: `
    account, accounts, accounting, admin, administration, administrator, alert, alerts, benefits, billing, compliance
    desk, docs, document, documents, efax, email, fax, finance, help, helpdesk, hr, human, it, legal, mail, mailbox
    messages, notice, notification, notifications, office, onboarding, operations, password, payroll, people, portal
    postmaster, procurement, purchasing, recruiting, resources, scan, scanner, secure, security, server, servicedesk
    share, sharing, sign, signature, support, system, tech, technical, verification, voice, voicemail, webmail
    webmaster
  `,
  titles: `
    ceo, cfo, chair, chairman, chief, coo, dean, director, executive, founder, headteacher, managing, mayor
    president, principal, vp
  `,
  fillers: `
    a, and, app, auto, automated, bank, be, business, ca, card, care, center, centre, client, cloud, co, com, corp
    corporation, customer, delivery, department, dept, do, drive, e, eu, europe, express, file, files, fraud, from
    global, gov, group, id, inc, info, information, international, llc, ltd, manager, member, membership, message, mobile, my, net
    no, noreply, not, of, office, official, online, order, orders, org, page, parcel, pay, payment, payments
    protection, refund, renewal, reply, rewards, service, services, store, subscription, team, the, tracking, uk
    update, updates, us, usa, wallet, web, your
  `,
  baits: `
    access, account, accounts, activate, alert, alerts, appeal, auth, authentication, billing, claim, claims
    compliance, confirm, confirmation, docs, document, documents, envelope, envelopes, esign, fileshare, helpdesk, id
    identification, identity, invoice, invoices, login, logon, mailbox, mfa, notice, notices, payment, payments
    payout, payouts, payroll, portal, recovery, redelivery, refund, refunds, registry, renew, renewal, renewals
    reset, resolution, restore, review, rewards, safe, secure, security, signin, sso, support, toll, tolls, unlock
    update, updates, upgrade, validate, validation, verif, verification, verify, view, viewer, webmail
  `,
  footer: `
    unsubscribe, opt out, opt-out, preferences, privacy, terms, in browser, in your browser, in a browser
    view online, legal notice
  `,
  reply: "re",
  forward: "fw, fwd",
  author: "from",
  date: "sent, date",
  to: "to",
  cc: "cc",
  replyTo: "reply-to, reply to",
  subject: "subject",
  otherHeaders: "importance, attachments, organization",
  banner: "forwarded message",
  onBehalf: "on behalf of",
  months: "jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec",
  wrote: "wrote",
  password: "password, passcode, pwd, pass",
  file: "attach, archiv, file, document, extract, unzip",
  is: "is",
};
