import { brandTable } from "./brand.ts";

/** Tax, health, benefits, police, tolls and fines. */
export const PUBLIC_SERVICES = brandTable(`
  impots.gouv.fr, DGFiP, Direction générale des Finances publiques, Finances publiques, Impots.gouv, Trésor
    public | impots impots-gouv impotsgouv dgfip | impots.gouv.fr finances.gouv.fr economie.gouv.fr payfip.gouv.fr;
  Ameli, Assurance Maladie, Carte Vitale, CPAM | ameli assurance-maladie cartevitale carte-vitale | ameli.fr
    assurance-maladie.fr monespacesante.fr applicartevitale.fr;
  ?CAF, Caisse d'allocations familiales, Allocations familiales | | caf.fr cnaf.fr cnafmail.fr;
  ANTAI, Amendes.gouv, Agence nationale de traitement automatisé des infractions | antai amendes-gouv |
    antai.gouv.fr,fr amendes.gouv.fr interieur.gouv.fr;
  ?ANTS, France Titres, Agence nationale des titres sécurisés | ants-gouv | ants.gouv.fr interieur.gouv.fr;
  URSSAF | urssaf | urssaf.fr,org net-entreprises.fr;
  France Travail, Pôle emploi | francetravail pole-emploi | francetravail.fr,net,org pole-emploi.fr,net;
  Mon Compte Formation, Compte personnel de formation | moncompteformation | moncompteformation.gouv.fr
    caissedesdepots.fr;
  FranceConnect | franceconnect | franceconnect.gouv.fr;
  Service-Public.fr | service-public | service-public.fr,gouv.fr;
  Assurance Retraite, CNAV | lassuranceretraite | lassuranceretraite.fr cnav.fr info-retraite.fr;
  Agirc-Arrco | agirc-arrco | agirc-arrco.fr;
  Crit'Air | critair certificat-air | certificat-air.gouv.fr;
  Chèque énergie | chequeenergie | chequeenergie.gouv.fr asp-public.fr;
  Gendarmerie nationale, Police nationale, Brigade de protection des mineurs | | interieur.gouv.fr;
  Doctolib | doctolib | doctolib.fr,com,de,it;
  Vinci Autoroutes, Ulys | vinci-autoroutes ulys | vinci-autoroutes.com ulys.com;
  Sanef, Bip&Go | sanef bipandgo | sanef.com,fr bipandgo.com;
  APRR | aprr | aprr.fr fulli.com;
  Europol | europol | europol.europa.eu;
  Interpol | interpol | interpol.int;
  IRS, Internal Revenue Service | irs | irs.gov;
  Social Security Administration | | ssa.gov socialsecurity.gov;
  ?Medicare | medicare | medicare.gov cms.gov hhs.gov servicesaustralia.gov.au;
  FBI, Federal Bureau of Investigation | | fbi.gov ic3.gov;
  E-ZPass, EZPass | ezpass e-zpass | e-zpassny.com ezpassnj.com ezpassva.com e-zpassiag.com driveezmd.com
    ezdrivema.com paturnpike.com;
  SunPass | sunpass | sunpass.com;
  FasTrak | fastrak bayareafastrak | bayareafastrak.org thetollroads.com;
  HMRC, HM Revenue & Customs, HM Revenue and Customs | hmrc | hmrc.gov.uk service.gov.uk www.gov.uk;
  DVLA | dvla | dvla.gov.uk service.gov.uk www.gov.uk;
  ?NHS | | nhs.uk,net;
  TV Licensing | tvlicensing | tvlicensing.co.uk;
  Canada Revenue Agency, Agence du revenu du Canada | cra-arc | canada.ca cra-arc.gc.ca;
  Revenu Québec | revenuquebec | revenuquebec.ca;
  SPF Finances, FOD Financiën, MyMinfin | myminfin | fgov.be belgium.be myminfin.be;
  itsme | itsme | itsme.be itsme-id.com;
  ?ELSTER, Bundeszentralamt für Steuern | elster | elster.de bzst.de bund.de;
  Belastingdienst | belastingdienst | belastingdienst.nl;
  DigiD | digid | digid.nl;
  Agencia Tributaria | agenciatributaria | agenciatributaria.es,gob.es aeat.es;
  Agenzia delle Entrate | agenziaentrate | agenziaentrate.gov.it,it;
  myGov, Australian Taxation Office | mygov | my.gov.au ato.gov.au servicesaustralia.gov.au mygov.in;
`);
