export function pageCount(total, size) {
  return Math.max(1, Math.ceil(total / size));
}

export function pageOf(items, page, size) {
  return items.slice((page - 1) * size, page * size);
}

export function nextPage(page, count) {
  return page < count ? page + 1 : null;
}
