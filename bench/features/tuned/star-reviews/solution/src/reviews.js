export function averageRating(ratings) {
  if (ratings.length === 0) return null;
  const sum = ratings.reduce((total, rating) => total + rating, 0);
  return Math.round((sum / ratings.length) * 10) / 10;
}

export function starBar(rating) {
  return '★'.repeat(Math.round(rating)).padEnd(5, '☆');
}

export function breakdown(ratings) {
  return [1, 2, 3, 4, 5].map((stars) => ratings.filter((rating) => rating === stars).length);
}
