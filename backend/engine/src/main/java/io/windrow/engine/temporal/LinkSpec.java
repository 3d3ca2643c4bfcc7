package io.windrow.engine.temporal;

import io.windrow.engine.table.Column;

/** A foreign key. */
record LinkSpec(String name, int number, TableSpec from, Column column, TableSpec to) {
    /** Along a link to the referenced row, or against it to the referencing ones. */
    record Step(LinkSpec link, boolean isReverse) {
        TableSpec source() {
            return isReverse ? link.to : link.from;
        }

        TableSpec target() {
            return isReverse ? link.from : link.to;
        }

        String name() {
            return (isReverse ? "~" : "") + link.name;
        }
    }
}
