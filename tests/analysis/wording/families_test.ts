import assert from "node:assert/strict";
import { readWording } from "../../../analysis/wording/mod.ts";

// A line is a hit; a line that starts with "-" is a near miss.
const CASES = {
  credentials: `Your mailbox will stop receiving mail on Friday unless you confirm it is still in use.
    We were unable to process your last payment. Review your billing information to keep watching.
    Three incoming messages are being held by the server.
    We noticed a sign-in from a new device in Lagos. If this was not you, review the activity.
    Ton mot de passe arrive à expiration ce soir.
    Nous n'avons pas pu valider votre dernier prélèvement, mettez à jour vos coordonnées.
    Your session has ended. Re-enter your details.
    -We will never ask you to confirm your password.
    -Undelivered Mail Returned to Sender
    -Unsubscribe or update your email preferences.
    -The account team meets on Tuesday.`,
  shared_document: `Dana shared "Q3 budget.xlsx" with you.
    You have a new voicemail (0:42).
    Un document numérisé vous attend.
    Paul vous invite à signer le bail.
    -We shared a pizza.`,
  payment_change: `Please note that our banking details have changed; use them for the next invoice.
    I switched banks and would like my next paycheck to go to the new account.
    Our usual account is under audit, so hold the payment until I send another.
    Going forward, kindly remit all invoices to the account below, as we no longer use the previous one.
    Veuillez trouver notre nouveau RIB pour vos prochains règlements.
    Je souhaite que mon salaire soit versé sur un autre compte.
    Suite à un changement de partenaire bancaire, réglez sur le compte joint.
    Here is the updated invoice with our new bank details.
    -Here is the updated invoice with our bank details for payment.
    -Voici notre nouvelle facture et notre RIB pour le règlement.
    -Our bank details will not be changed by email.
    -Our bank details never change.
    -New invoice 42. IBAN and due date are below.
    -Votre nouvelle facture est disponible. Notre RIB figure au dos.
    -You can update your bank details in the settings.`,
  gift_card: `Can you pick up five Apple gift cards for the team? I will pay you back.
    Can you pick up five Amazon e-cards?
    Get the Steam cards, scratch them and text me the pictures.
    Peux-tu acheter 4 cartes cadeaux pour un client ?
    Prends des coupons PCS et envoie-moi les codes.
    I want to surprise some staff with gift cards. Can you arrange them?
    -Buy a gift card for someone you love. Shop now.
    -Would you like to buy a gift card this Christmas?`,
  payment_request: `I need you to process a wire of $48,200 today.
    Send me the latest aging report.
    Pouvez-vous effectuer un virement ce matin ?
    -Thank you, your payment arrived.`,
  secrecy: `Keep this between us for now.
    I'm in a meeting and can't take calls.
    N'en parlez à personne.
    -It is a surprise party, so don't tell her.
    -This message is confidential and intended solely for its addressee.`,
  availability: `Are you at your desk?
    Drop me your cell number.
    Es-tu disponible un instant ?
    -Are you free on Saturday?
    -Êtes-vous disponible pour un entretien ?
    -The report is available.`,
  callback: `Your plan renewed for $399.99. To cancel, call +1 (888) 555-0142.
    Order placed: $899. If you did not make this purchase, contact our billing desk at 18885550142.
    Your subscription was charged $349. For any questions or to cancel and get a refund, call 888-555-0142.
    Un prélèvement de 349 € est prévu. Pour l'annuler, appelez le 01 99 00 12 34.
    -I was charged twice. Could you call me on 020 7946 0123 about a refund?
    -Je souhaite annuler ma commande, pouvez-vous m'appeler au 01 99 00 12 34 ?
    Renewed for $429. Our refund desk is on 888 555 O142.
    -Your subscription renews on 12 01 2025. Cancel in the app or contact us.
    -Thanks for your order. Questions? Call us on 888-555-0142.`,
  tech_support: `Your computer is infected with a trojan. Call 888-555-0142.
    Votre ordinateur a été bloqué. Appelez le 01 99 00 12 34.
    -This message was scanned: no virus found. Call us on 888-555-0142.`,
  fee: `We could not deliver your parcel as the address is incomplete. Update it here.
    You have an unpaid toll of $6.99.
    Votre colis est en douane : réglez 1,99 € de frais.
    Votre nouvelle carte Vitale est prête.
    -Your parcel was delivered.`,
  refund: `You are eligible for a tax refund of £240.
    Un remboursement de 89 € est en attente.
    -Our refund policy is unchanged.`,
  extortion: `I recorded you through your webcam. Send 900 USD in Bitcoin or your family sees it.
    We have stolen your customer database and will publish it unless you pay 2 BTC.
    J'ai piraté ton appareil et j'ai des vidéos intimes. Paie en bitcoin.
    I have a video and your contact list. 1200 dollars in BTC and I delete it.
    -Bitcoin fell today after an exchange leak.`,
  advance_fee: `My late client left $10.5 million and you share his surname.
    I won the lottery and am donating 2,000,000 euros to you. Contact me.
    Je suis veuve et souhaite vous léguer 3 millions d'euros.
    I have a business proposal worth 18 million dollars. Reply for details.
    -We reached 2 million users and will donate to your charity. Contact me.
    -Thanks to you, donations passed $2 million this year.`,
  prize: `You have been selected to receive a free drill.
    Félicitations, vous avez gagné un cadeau.
    -Congratulations on the new job.`,
  job_offer: `Part-time, from your phone, earn $300 per day.
    Travaillez à domicile et gagnez 200 € par jour.
    -I am working from home on Friday.`,
  investment: `Guaranteed 12% monthly profit from crypto trading.
    Un placement sans risque à 9 %.
    -Delivery is guaranteed.`,
  data_request: `Please send me the W-2 forms of all staff.
    Merci de nous transmettre une copie de votre pièce d'identité.
    -Ne communiquez jamais votre mot de passe.`,
  workplace_notice: `Please acknowledge the revised employee handbook.
    Consultez votre prime exceptionnelle.
    -The film has a bonus scene.`,
  legal_threat: `A lawsuit has been filed against you.
    Une plainte a été déposée à votre encontre.
    -Copyright 2024 Example Ltd. Check your order now.`,
  run_command: `Press Win+R, then Ctrl+V and Enter.
    Pour vérifier, ouvrez PowerShell et collez ceci.
    -Paste this in your terminal to install the package.`,
  enable_content: `Click Enable Editing to see the invoice.
    Activez les macros.
    -Do not enable macros.`,
  scan_code: `Scan the QR code with your phone.
    Flashez ce QR code.
    -The scan is finished.`,
  device_code: `Go to https://login.example/devicelogin and enter the code F7K2.
    Connectez-vous sur l'appareil et saisissez le code F7K2.
    -The device is shipped.`,
  wallet_phrase: `Enter your 24-word recovery phrase to stay protected.
    Connectez votre portefeuille pour recevoir vos jetons.
    -Never share your seed phrase.`,
  open_attachment: `See the attached statement.
    Veuillez trouver ci-joint le devis.
    -CAUTION: do not click links or open attachments.`,
};

for (const [family, lines] of Object.entries(CASES)) {
  Deno.test(`wording: ${family}`, () => {
    const wrong = lines.split(/\n\s*/).filter((body) =>
      family in readWording({ subject: "", body }).lures === body.startsWith("-")
    );
    assert.deepEqual(wrong, []);
  });
}
