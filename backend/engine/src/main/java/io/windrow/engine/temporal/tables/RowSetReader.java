package io.windrow.engine.temporal.tables;

import io.windrow.engine.filter.Filter;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;

/** Checks row sets. It refuses an input that would see the future, and a label that would see the past. */
public record RowSetReader(TableGraph schema, TableSpec entity) {
    private static final int LONGEST_PATH = 16;

    public enum Use {
        INPUT,
        LABEL,
        SELECTION
    }

    public RowSet read(SpecNode rows, Use use) {
        Reading.only(rows, "path", "window", "time", "where", "active", "distinct");
        SpecNode window = rows.field("window");
        long[] bounds = Reading.attempt(() -> bounds(window)).orElse(null);
        List<LinkSpec.Step> path = path(rows.field("path"));
        TableSpec table = path.isEmpty() ? entity : path.get(path.size() - 1).target();
        boolean isInput = use == Use.INPUT;
        List<RowSet.Condition> conditions = new ArrayList<>();
        Filter where = rows.field("where").filter(table.snapshot());
        if (where != null) {
            conditions.add(matching(where, table, isInput));
        }
        if (rows.field("active").flag(false)) {
            Reading.attempt(() -> active(rows.field("active"), table)).ifPresent(conditions::add);
        }
        TableSpec.Cell timeColumn = rows.field("time").isPresent() ? table.timeCell(rows.field("time"), isInput) : null;
        int timedStep = IntStream.range(0, path.size())
                .filter(step -> path.get(step).target().time() != null)
                .max()
                .orElse(-1);
        boolean isTimed = timedStep >= 0 || timeColumn != null;
        if (window.isPresent() && !isTimed) {
            throw Fault.BAD_WINDOW.at(
                    window,
                    "is given, but the path steps to no table with a time. Remove it, or name a column in time.");
        }
        long after = Reading.need(bounds)[0];
        long until = Reading.need(bounds)[1];
        if (isInput) {
            refuseFuture(window, until);
        }
        if (use == Use.LABEL && isTimed && after < 0) {
            Fault.LEAKAGE.note(
                    window,
                    "starts before the anchor time, so the inputs could hold the label. Give one such as [\"P0D\", \"P30D\"].");
        }
        return new RowSet(
                rows.pointer(),
                path,
                table,
                after,
                until,
                timeColumn == null ? timedStep : -1,
                timeColumn,
                conditions,
                rows.field("distinct").flag(false));
    }

    public static void refuseFuture(SpecNode window, long until) {
        if (until > 0) {
            Fault.LEAKAGE.note(
                    window,
                    "is %s, which ends after the anchor time, so an input would see the future. End it at P0D or before."
                            .formatted(window.json()));
        }
    }

    /** A window's start, which may be {@link RowSet#UNBOUNDED}, and its end. */
    public long[] bounds(SpecNode window) {
        if (!window.isPresent()) {
            return new long[] {RowSet.UNBOUNDED, 0};
        }
        if (!window.json().isArray() || window.json().size() != 2) {
            throw Fault.BAD_WINDOW.at(
                    window,
                    "is %s. Give a start and an end, such as [\"-P30D\", \"P0D\"]."
                            .formatted(Wording.brief(window.json())));
        }
        List<SpecNode> ends = window.items();
        long[] bounds = {
            ends.get(0).isPresent() ? schema.ticks().duration(ends.get(0)) : RowSet.UNBOUNDED,
            schema.ticks().duration(ends.get(1))
        };
        if (bounds[0] >= bounds[1]) {
            throw Fault.BAD_WINDOW.at(
                    window, "is %s, which holds no time. Give a start before its end.".formatted(window.json()));
        }
        return bounds;
    }

    private List<LinkSpec.Step> path(SpecNode field) {
        if (!field.json().isArray() || field.json().size() > LONGEST_PATH) {
            throw Fault.BAD_PATH.at(
                    field,
                    "must list up to %d steps from the entity, such as [\"~customer\"].".formatted(LONGEST_PATH));
        }
        List<LinkSpec.Step> path = new ArrayList<>();
        TableSpec at = entity;
        for (SpecNode item : field.items()) {
            LinkSpec.Step step = schema.step(item, Reading.need(item.text()));
            if (step.source().number() != at.number()) {
                throw Fault.BAD_PATH.at(
                        item,
                        "is '%s', which leaves table '%s', but the path is at '%s'. A link's name goes to the referenced row, and '~' before it to the referencing ones."
                                .formatted(step.name(), step.source().name(), at.name()));
            }
            path.add(step);
            at = step.target();
        }
        return path;
    }

    private static RowSet.Condition active(SpecNode field, TableSpec table) {
        if (table.end() == null) {
            throw Fault.BAD_WINDOW.at(field, "needs an end_time in table '%s'. Declare one.".formatted(table.name()));
        }
        TableSpec.Cell ended = table.cell(table.end(), true);
        return (data, row, time) -> ended.at(data, row, time) == null;
    }

    private static RowSet.Condition matching(Filter where, TableSpec table, boolean isInput) {
        List<String> names = where.columns()
                .filter(name -> !name.equals(TableSnapshot.ROW_ID))
                .distinct()
                .toList();
        List<TableSpec.Cell> cells = names.stream()
                .map(name -> table.cell(table.snapshot().column(name), isInput))
                .toList();
        Filter.Test test = where.bind(name -> names.indexOf(name) + 1);
        return (data, row, time) -> {
            GenericRow values = new GenericRow(cells.size() + 1);
            values.setField(0, data.index(table).rowId(row));
            for (int i = 0; i < cells.size(); i++) {
                values.setField(i + 1, cells.get(i).at(data, row, time));
            }
            return test.on(values) == Filter.Truth.TRUE;
        };
    }
}
