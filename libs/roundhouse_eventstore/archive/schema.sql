CREATE TABLE archive_schema (version INTEGER NOT NULL);
CREATE TABLE archived_games (game NAME PRIMARY KEY, edition INTEGER NOT NULL);
CREATE TABLE archived_entries (
  game NAME NOT NULL,
  stream NAME NOT NULL,
  version INTEGER NOT NULL,
  format INTEGER NOT NULL,
  id BYTES NOT NULL,
  body BYTES NOT NULL,
  PRIMARY KEY (game, stream, version)
);
CREATE TABLE archived_receipts (
  game NAME NOT NULL,
  stream NAME NOT NULL,
  name NAME NOT NULL,
  value BYTES NOT NULL,
  PRIMARY KEY (game, stream, name)
);
CREATE TABLE archived_places (
  game NAME NOT NULL,
  shelf NAME NOT NULL,
  place NAME NOT NULL,
  PRIMARY KEY (game, shelf)
);
CREATE INDEX archived_places_by_shelf ON archived_places (shelf, place)
