export function consumption(litres, km) {
  return km === 0 ? null : Math.round((litres * 1000) / km) / 10;
}

export function distances(readings) {
  return readings.slice(1).map((reading, index) => reading - readings[index]);
}

export function cheapestStation(stations) {
  const open = stations.filter((station) => station.open);
  return open.sort((a, b) => a.price - b.price)[0]?.name ?? null;
}
