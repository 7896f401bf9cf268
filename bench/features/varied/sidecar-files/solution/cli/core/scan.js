import path from 'node:path';

const RAW_EXTENSIONS = new Set(['.cr2', '.nef', '.arw']);

function isRaw(file) {
  return RAW_EXTENSIONS.has(path.extname(file).toLowerCase());
}

function countRaw(files) {
  return files.filter(isRaw).length;
}

function sidecarFor(file) {
  return isRaw(file) ? `${file.slice(0, -path.extname(file).length)}.xmp` : null;
}

function findOrphans(files) {
  const wanted = new Set(files.map(sidecarFor));
  return files.filter((file) => file.endsWith('.xmp') && !wanted.has(file)).sort();
}

export { isRaw, countRaw, sidecarFor, findOrphans };
