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
  headers: "enviado, enviada, enviada em, data, para, assunto",
  wrote: "escreveu",
  password: "senha, palavra-passe",
  file: "anexo, arquivo, ficheiro",
  is: "é",
};
