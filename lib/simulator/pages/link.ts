import { findLink, payLink } from "../account/links";
import { html } from "./html";
import { approvalForm, type BuyerPage, bill, buyerIn, price } from "./layout";

export const linkPage: BuyerPage = {
  view(world, id) {
    const { name, description: detail, minor, currency } = findLink(world, id);
    const total = price(minor, currency);
    const summary = bill(currency, [{ name, detail, minor }], { Total: minor });
    return {
      title: name,
      figure: total,
      content: html`${summary}${approvalForm(`Pay ${total}`, {}, false)}`,
    };
  },

  // Each buyer goes on to a receipt of their own, and the link stays as it was for the next.
  submit: (world, id, form) => `../checkout/${payLink(world, findLink(world, id), buyerIn(form)).id}`,
};
