export function bars(dbm) {
  if (dbm >= -55) return 3;
  if (dbm >= -70) return 2;
  return dbm >= -85 ? 1 : 0;
}
