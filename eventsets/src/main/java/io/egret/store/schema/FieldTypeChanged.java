package io.egret.store.schema;

import io.egret.event.FieldType;
import java.io.IOException;

/**
 * A read met a value that its field's sampled type cannot hold. The catalog now has a wider one.
 */
public final class FieldTypeChanged extends IOException {
  private static final long serialVersionUID = 1;

  FieldTypeChanged(String field, FieldType sampled) {
    super(
        "The field %s was sampled as %s, but has other values too. Its type is wider now; run the statement again"
            .formatted(field, sampled));
  }
}
