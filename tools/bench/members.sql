-- The figures of the row "members", as one list of names and numbers. The mean
-- is rounded in whole numbers, so that its last digit is exact.
WITH towns AS (
  SELECT town, count(*) AS n, count(income) AS valued, sum(income * 100)::HUGEINT AS cents
  FROM read_csv('rows.csv', types = {'income': 'DECIMAL(12, 2)'})
  GROUP BY town
), cells AS (
  SELECT 'people.' || town AS split, 'income.' || town AS mean, *, sum(n) OVER () AS total FROM towns
)
SELECT
  unnest([split || ' n', split || ' of', mean || ' n', mean || ' of', mean || ' value']) AS name,
  unnest([n::VARCHAR, total::VARCHAR, valued::VARCHAR, n::VARCHAR, ((cents + 5 * valued) // (10 * valued))::VARCHAR || 'e-1']) AS number
FROM cells;
