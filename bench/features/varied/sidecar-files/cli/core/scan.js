import path from 'node:path';

const RAW_EXTENSIONS = new Set(['.cr2', '.nef', '.arw']);

function isRaw(file) {
  return RAW_EXTENSIONS.has(path.extname(file).toLowerCase());
}

function countRaw(files) {
  return files.filter(isRaw).length;
}

export { isRaw, countRaw };
