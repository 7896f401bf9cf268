import { daysBetween } from '#lib/dates';
import { fail, ok } from '#lib/result';
import { findSale } from '#modules/sales/lookup';

export function coverDays(sale) {
  return sale.extended ? 1095 : 365;
}

export function isCovered(sale, today) {
  return daysBetween(sale.soldOn, today) <= coverDays(sale);
}

export async function openClaim(db, serial, today) {
  const found = await findSale(db, serial);
  if (!found.ok) return found;
  if (!isCovered(found.value, today)) return fail('EXPIRED');
  return ok({ serial, openedOn: today });
}
