export const selectItems = root => root.packing.items

export const selectUnpackedLabels = root => selectItems(root).filter(i => !i.packed).map(i => i.label)

export const selectPercentPacked = root => {
  const items = selectItems(root)
  return items.length ? Math.round(100 * items.filter(i => i.packed).length / items.length) : 0
}
