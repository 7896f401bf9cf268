export const formatEuros = (cents) => `€${(cents / 100).toFixed(2)}`;
