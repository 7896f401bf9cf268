import { findOrphans } from '../core/scan.js';
import plural from './words.js';

export function orphanWarning(files) {
  const orphans = findOrphans(files);
  return orphans.length ? `${plural(orphans.length, 'orphaned sidecar')}: ${orphans.join(', ')}` : '';
}
