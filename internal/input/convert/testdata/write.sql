-- A seeded, synthetic table for DuckDB to write as Parquet. The test sets the variables seed and rows.
CREATE MACRO draw(i, n) AS (hash(i, getvariable('seed'), n) % n)::BIGINT;
CREATE MACRO gaps(i, x) AS CASE WHEN draw(i, 7) > 0 THEN x END;
CREATE TABLE t AS SELECT
  i AS id,
  gaps(i, draw(i, 2) = 1) AS truth,
  gaps(i + 1, (draw(i, 256) - 128)::TINYINT) AS tiny,
  (draw(i, 4294967295) - 2147483647)::INTEGER AS whole,
  draw(i, 4294967296)::UINTEGER AS unsigned,
  hash(i) AS large,
  [i, 1] AS list,
  gaps(i + 2, (draw(i, 100000) / 7)::FLOAT) AS single,
  gaps(i + 3, (draw(i, 1000003) - 500000) / 7 * 10 ** (draw(i, 41) - 20)) AS real,
  ((draw(i, 9999) - 5000) / 100)::DECIMAL(4, 2) AS small,
  {'a': i, 'b': {'c': 'x'}} AS record,
  gaps(i + 4, ((draw(i, 999999) - 500000) || '123456789012.0625')::DECIMAL(30, 6)) AS wide,
  ['Très bien', '非常满意', 'a,"b"', '👍'][1 + draw(i, 4)] AS answer,
  gaps(i + 5, md5(i::VARCHAR)[:1 + draw(i, 30)]) AS text,
  NULL::VARCHAR AS empty,
  DATE '1600-01-01' + draw(i, 200000)::INTEGER AS day,
  gaps(i + 6, TIMESTAMP '1900-01-01' + to_microseconds(draw(i, 5000000000000000))) AS moment,
  (TIMESTAMP '1960-01-01' + to_milliseconds(draw(i, 2000000000000)))::TIMESTAMP_MS AS milli,
  (TIMESTAMP '1960-01-01' + to_seconds(draw(i, 2000000000)))::TIMESTAMP_NS AS nano,
  TIME '00:00:00' + to_milliseconds(draw(i, 86400000)) AS clock,
  md5(i::VARCHAR)::UUID AS uuid
FROM range(getvariable('rows')) AS r(i);
