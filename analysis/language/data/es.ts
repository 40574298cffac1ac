import type { Language } from "./language.ts";

export const ES: Language = {
  roles: `
    administracion, administrador, alertas, avisos, buzon, contabilidad, correo, cuenta, cuentas, facturacion
    humanos, informatica, nominas, notificaciones, recursos, rrhh, seguridad, sistema, sistemas, soporte, tecnico
  `,
  titles: "alcalde, consejero, directora, gerente",
  fillers: `
    al, atencion, banco, cliente, clientes, del, departamento, el, equipo, espana, mi, servicio, servicios, sl, su, y
  `,
  baits: `
    acceso, actualizacion, aviso, avisos, cuenta, documentos, factura, facturas, gestion, notificacion
    notificaciones, pago, pagos, reembolso, renovacion, segura, seguridad, seguro, soporte, tramites, validacion
    verificacion
  `,
  footer: "darse de baja, darte de baja, cancelar suscripcion, privacidad, aviso legal, navegador",
  reply: "re",
  forward: "rv",
  author: "de",
  date: "enviado, enviado el, fecha",
  to: "para",
  cc: "cc",
  replyTo: "responder a",
  subject: "asunto",
  otherHeaders: "importancia, datos adjuntos, organización",
  banner: "mensaje reenviado",
  onBehalf: "en nombre de",
  months: "ene, feb, mar, abr, may, jun, jul, ago, sep, oct, nov, dic",
  wrote: "escribió",
  password: "contraseña, clave",
  file: "adjunt, fichero",
  is: "es",
};
