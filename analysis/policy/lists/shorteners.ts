import { wordSet } from "./word_set.ts";

/** Services where anyone can shorten any URL. A brand's own short domain (`aka.ms`, `youtu.be`) is not one. */
export const SHORTENERS = wordSet(`
  0rz.tw 1url.com 1url.cz 2no.co 2u.pw 3.ly 4h.net 7.ly adf.ly adfoc.us bc.vc bit.do bit.ly bitly.com bitly.cx bitly.ws
  bl.ink buff.ly chilp.it clck.ru cli.gs cli.re clicky.me cutt.ly cutt.us cuty.io da.gd dlvr.it dub.sh dwz.cn encr.pw
  encurtador.com.br exe.io gg.gg goo.by goo.gl goo.su grabify.link han.gl hyperurl.co ift.tt iplogger.com iplogger.org
  is.gd ity.im j.mp kutt.it l.ead.me l1nk.dev l1nq.com lc.cx lihi.cc lihi1.com linkvertise.com lnk.ink lnkd.in lstu.fr
  me-qr.com me2.do n9.cl ouo.io ow.ly plu.sh po.st ppt.cc pse.is psce.pw q-r.to q.gs qr.ae qr.net qrco.de qrs.ly rb.gy
  rebrand.ly reurl.cc rotf.lol s.id s2r.co sh.st shor.by shorl.com short.cm short.gy short.io shorte.st shorten.is
  shorter.me shortlink.uk shorturl.asia shorturl.at shorturl.com shorturl.gg shrtco.de smarturl.it snip.ly snipurl.com
  soo.gd spoo.me surl.li surl.lu t.cn t.co t.ly t2m.io tiny.cc tiny.one tiny.pl tinu.be tinycc.com tinyurl.com tny.im
  tr.ee tr.im trib.al u.nu u.to ulvis.net ur0.cc url.cn urlr.me urlz.fr urlzs.com v.gd v.ht vk.cc vu.fr wa.link x.co
  x.gd xurl.es y2u.be yip.su zpr.io zws.im
`);

/** Those with which a network wraps every link of its own mail, and that network's brand. */
export const HOUSE_SHORTENERS: ReadonlyMap<string, string> = new Map([["t.co", "Twitter"], ["lnkd.in", "LinkedIn"]]);
