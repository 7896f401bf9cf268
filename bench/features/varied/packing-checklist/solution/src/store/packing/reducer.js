export const initialState = { items: [] }

export function packingReducer (state = initialState, action) {
  switch (action.type) {
    case 'packing/added':
      return { ...state, items: [...state.items, { id: action.id, label: action.label, packed: false }] }
    case 'packing/toggled':
      return { ...state, items: state.items.map(i => i.id === action.id ? { ...i, packed: !i.packed } : i) }
    default:
      return state
  }
}
