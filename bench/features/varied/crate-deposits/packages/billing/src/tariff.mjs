export const DEPOSIT_CENTS = Object.freeze({ bottle: 15, jar: 25, crate: 300 });
