from app.db.base import Repository


class SignupRepository(Repository):
    def join(self, session: str, volunteer_id: int) -> bool:
        return self._write("INSERT OR IGNORE INTO signups VALUES (?, ?)", session, volunteer_id) == 1

    def leave(self, session: str, volunteer_id: int) -> bool:
        return self._write("DELETE FROM signups WHERE session = ? AND volunteer_id = ?", session, volunteer_id) == 1

    def roster(self, session: str) -> list[int]:
        return self._column("SELECT volunteer_id FROM signups WHERE session = ? ORDER BY volunteer_id", session)
