export function bars(dbm) {
  if (dbm >= -55) return 3;
  if (dbm >= -70) return 2;
  return dbm >= -85 ? 1 : 0;
}

export function signalIcon(dbm) {
  return '|'.repeat(bars(dbm)).padEnd(3, '.');
}

export function usableNames(networks) {
  return networks.filter((network) => bars(network.dbm) > 0).map((network) => network.name);
}

export function strongest(networks) {
  if (networks.length === 0) return null;
  return networks.reduce((best, network) => (network.dbm > best.dbm ? network : best)).name;
}
