export function roomsLabel(bedrooms) {
  if (bedrooms === 0) return 'Studio';
  return bedrooms === 1 ? '1 bedroom' : `${bedrooms} bedrooms`;
}

export function pricePerMetre(price, area) {
  return area === 0 ? null : Math.round(price / area);
}

export function affordable(homes, budget) {
  return homes
    .filter((home) => home.price <= budget)
    .sort((a, b) => a.price - b.price)
    .map((home) => home.street);
}

export function agentFee(price) {
  return Math.min(Math.floor(price / 50), 9000);
}
