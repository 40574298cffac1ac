import type { Language } from "./language.ts";

export const PT: Language = {
  roles: `
    administracao, apoio, cobranca, conta, contabilidade, correio, faturacao, faturamento, financeiro, notificacoes
    seguranca, suporte, ti
  `,
  titles: "diretor, diretora, diretoria",
  fillers: "ao, atendimento, brasil, central, da, equipa, equipe, lda, ltda, meu, portugal, servico, servicos",
  baits: `
    acesso, atualizacao, boleto, cadastro, conta, fatura, faturas, notificacao, pagamento, pagamentos, regularizacao
    renovacao, seguranca, suporte, validacao, verificacao
  `,
  footer: "descadastr, cancelar inscricao, cancelar subscricao, privacidade, termos",
  reply: "res",
  forward: "enc",
  author: "de",
  date: "enviado, enviada, enviada em, data",
  to: "para",
  cc: "cc",
  replyTo: "responder a, responder para",
  subject: "assunto",
  otherHeaders: "prioridade, importância, anexos, organização",
  banner: "mensagem encaminhada, mensagem reencaminhada",
  onBehalf: "em nome de",
  months: "jan, fev, mar, abr, mai, jun, jul, ago, set, out, nov, dez",
  wrote: "escreveu",
  password: "senha, palavra-passe",
  file: "anexo, arquivo, ficheiro",
  is: "é",
};
