import { beforeEach, describe, it } from "node:test";
import assert from "node:assert/strict";
import { RoomDiary } from "../src/domain/RoomDiary.js";
import { NotFoundError } from "../src/domain/errors.js";

describe("RoomDiary", () => {
  let diary;

  beforeEach(() => {
    diary = new RoomDiary({ opens: 10, closes: 14 });
    diary.book(11, "Low Tide");
    diary.book(12, "Low Tide");
  });

  it("frees a cancelled hour", () => {
    assert.equal(diary.cancel(11), "Low Tide");
    assert.equal(diary.bandAt(11), undefined);
  });

  it("refuses to cancel an empty hour", () => {
    assert.throws(() => diary.cancel(10), NotFoundError);
  });

  it("shows what is available", () => {
    assert.deepEqual(diary.freeHours(), [10, 13]);
  });

  it("shows nothing when full", () => {
    diary.book(10, "Static");
    diary.book(13, "Static");
    assert.deepEqual(diary.freeHours(), []);
  });

  it("counts a band's hours", () => {
    assert.equal(diary.hoursBookedBy("Low Tide"), 2);
  });

  it("ignores capitals", () => {
    assert.equal(diary.hoursBookedBy("low tide"), 2);
  });
});
