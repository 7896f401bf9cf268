export const ROOM_TEMP_C = 20;
export const KILN_MAX_C = 1300;
