import { fail, ok } from '#lib/result';

export async function findSale(db, serial) {
  const sale = await db.sales.get(serial);
  return sale ? ok(sale) : fail('UNKNOWN_SERIAL');
}
