package io.egret.event;

/** What a field is read as where a query does not say. Values are always stored as their text. */
public enum FieldType {
  BIGINT,
  DOUBLE,
  VARCHAR
}
