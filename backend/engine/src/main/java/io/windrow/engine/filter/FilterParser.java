package io.windrow.engine.filter;

import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.schema.Column;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.RowType;

/** Turns JSqlParser's tree into a {@link Filter}, and refuses whatever is not a plain condition on columns. */
final class FilterParser {
    private static final int MAX_CHARACTERS = 1 << 20;

    /**
     * The limit on nesting. It counts operators and not parentheses, so a filter and its normal form have the same
     * depth.
     */
    private static final int MAX_LEVELS = 1000;

    private static final String ALLOWED = "Use comparisons of a column with a value or another column, AND, OR, NOT,"
            + " IN, BETWEEN, LIKE and IS NULL. Text goes in single quotes, a name with dots in double quotes.";

    private static final Set<String> GRAMMAR =
            Set.of("AND", "OR", "NOT", "IN", "BETWEEN", "LIKE", "ESCAPE", "IS", "NULL", "TRUE", "FALSE");
    /** A word before a quote, as in {@code date '2024-05-01'}, is a literal's type. */
    private static final Pattern QUOTED_OR_WORD = Pattern.compile(
            "'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\d[\\w.]*+|([\\p{L}_][\\p{L}\\p{N}_.]*+)(?!\\s*+')|[\\p{L}\\p{N}_.]++");

    private static final Set<String> RARER_GRAMMAR = Set.of("CAST", "AS", "ISNULL", "NOTNULL");

    private final RowType columns;
    private final SqlConditions conditions = new SqlConditions();
    private boolean knowsEveryColumn = true;
    private boolean isNegated;

    FilterParser(RowType columns) {
        this.columns = columns;
    }

    Filter parsePartly(String sql) {
        knowsEveryColumn = false;
        return parse(sql);
    }

    Filter parse(String sql) {
        if (sql.isBlank() || sql.length() > MAX_CHARACTERS) {
            throw new IllegalArgumentException("The filter has %d characters. Write 1 to %d, or leave it out."
                    .formatted(sql.strip().length(), MAX_CHARACTERS));
        }
        try {
            return condition(conditions.parse(quoteColumns(sql)), 0);
        } catch (ParseException e) {
            String image = e.currentToken == null || e.currentToken.next == null ? "" : e.currentToken.next.image;
            throw unreadable(sql, image.isEmpty() ? "to its end" : "at '" + Wording.brief(image) + "'");
        } catch (TokenMgrException | NumberFormatException e) {
            throw unreadable(sql, "as SQL; check its quotes and numbers");
        } catch (StackOverflowError e) {
            throw unreadable(sql, "because it nests too deeply");
        }
    }

    /**
     * Puts column names in quotes. JSqlParser has hundreds of keywords, and many are common names: day, date, end,
     * order, value.
     */
    private String quoteColumns(String sql) {
        Set<String> names = Set.copyOf(columns.getFieldNames());
        return QUOTED_OR_WORD.matcher(sql).replaceAll(match -> {
            String word = match.group(1);
            boolean isColumn = word != null
                    && (names.contains(word) || mayBeUnknownColumn(word, sql, match.start()))
                    && !GRAMMAR.contains(word.toUpperCase(Locale.ROOT));
            return Matcher.quoteReplacement(isColumn ? '"' + word + '"' : match.group());
        });
    }

    private boolean mayBeUnknownColumn(String word, String sql, int start) {
        boolean isTypeOfCast = sql.regionMatches(true, start - 4, " AS ", 0, 4);
        return !knowsEveryColumn && !isTypeOfCast && !RARER_GRAMMAR.contains(word.toUpperCase(Locale.ROOT));
    }

    static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static IllegalArgumentException unsupported(Expression expression) {
        return new IllegalArgumentException(
                "A filter cannot hold %s. %s".formatted(Wording.brief(expression), ALLOWED));
    }

    private static IllegalArgumentException unreadable(String sql, String where) {
        return new IllegalArgumentException(
                "The filter \"%s\" cannot be read %s. %s".formatted(Wording.brief(sql), where, ALLOWED));
    }

    private static void requireLevel(int level) {
        if (level > MAX_LEVELS) {
            throw new IllegalArgumentException(
                    "The filter nests AND, OR and NOT more than %d levels deep. Drop the parentheses between terms of one operator, or use IN."
                            .formatted(MAX_LEVELS));
        }
    }

    private Filter condition(Expression wrapped, int level) {
        requireLevel(level);
        Expression expression = conditions.unwrap(wrapped);
        if (expression instanceof AndExpression || expression instanceof OrExpression) {
            return junction((BinaryExpression) expression, level + 1);
        }
        if (expression instanceof NotExpression not) {
            isNegated = !isNegated;
            Filter part = condition(not.getExpression(), level + 1);
            isNegated = !isNegated;
            return new Filter.Not(part);
        }
        try {
            return leaf(expression, level);
        } catch (IllegalArgumentException undecidable) {
            if (knowsEveryColumn) {
                throw undecidable;
            }
            // An undecidable condition must keep the row, so it becomes TRUE, or FALSE under a NOT.
            return new Filter.Junction(!isNegated, List.of());
        }
    }

    /** Parses a single condition. It is a separate method to keep the stack frames of the recursion small. */
    private Filter leaf(Expression expression, int level) {
        if (expression instanceof ComparisonOperator comparison) {
            return compare(comparison.getLeftExpression(), operator(comparison), comparison.getRightExpression());
        }
        if (expression instanceof Between between && !between.isUsingSymmetric()) {
            requireLevel(level + (between.isNot() ? 2 : 1));
            Expression value = between.getLeftExpression();
            Filter from = compare(value, Operator.GREATER_OR_EQUAL, between.getBetweenExpressionStart());
            Filter to = compare(value, Operator.LESS_OR_EQUAL, between.getBetweenExpressionEnd());
            return negate(between.isNot(), level, new Filter.Junction(true, List.of(from, to)));
        }
        if (expression instanceof InExpression in
                && conditions.resolve(in.getRightExpression()) instanceof ParenthesedExpressionList<?> list
                && !list.isEmpty()) {
            Operand.Name column = comparable(in.getLeftExpression());
            List<Operand.Constant> values = list.stream()
                    .map(value -> Literals.constant(conditions.unwrap(value), column))
                    .toList();
            return negate(in.isNot(), level, new Filter.In(column, values));
        }
        if (expression instanceof IsNullExpression isNull) {
            return negate(
                    isNull.isNot() || isNull.isUseNotNull(),
                    level,
                    new Filter.IsNull(name(isNull.getLeftExpression())));
        }
        if (expression instanceof LikeExpression like && like.getLikeKeyWord() == LikeExpression.KeyWord.LIKE) {
            return negate(like.isNot(), level, like(like));
        }
        if (expression instanceof BooleanValue constant) {
            return new Filter.Junction(constant.getValue(), List.of());
        }
        if (expression instanceof Column) {
            return compare(expression, Operator.EQUAL, new BooleanValue(true));
        }
        throw unsupported(expression);
    }

    /** Walks a chain of one operator in a loop, because JSqlParser nests a thousand ORs a thousand levels deep. */
    private Filter junction(BinaryExpression chain, int level) {
        Deque<Filter> parts = new ArrayDeque<>();
        Expression rest = chain;
        while (rest.getClass() == chain.getClass()) {
            parts.addFirst(condition(((BinaryExpression) rest).getRightExpression(), level));
            rest = ((BinaryExpression) rest).getLeftExpression();
        }
        parts.addFirst(condition(rest, level));
        return new Filter.Junction(chain instanceof AndExpression, List.copyOf(parts));
    }

    private Filter compare(Expression left, Operator operator, Expression right) {
        if (!(conditions.unwrap(left) instanceof Column) && conditions.unwrap(right) instanceof Column) {
            return compare(right, operator.mirrored(), left);
        }
        Operand.Name column = comparable(left);
        if (!(conditions.unwrap(right) instanceof Column)) {
            return new Filter.Comparison(column, operator, Literals.constant(conditions.unwrap(right), column));
        }
        Operand.Name other = comparable(right);
        DataType a = column.type();
        DataType b = other.type();
        boolean alike = a.getTypeRoot() == b.getTypeRoot()
                || (a.is(DataTypeFamily.NUMERIC) && b.is(DataTypeFamily.NUMERIC))
                || (Types.isText(a) && Types.isText(b));
        if (!alike) {
            throw new IllegalArgumentException("Column %s is %s and column %s is %s. Compare columns of one type."
                    .formatted(column, Types.describe(a), other, Types.describe(b)));
        }
        return new Filter.Comparison(column, operator, other);
    }

    private Filter like(LikeExpression like) {
        Operand.Name column = name(like.getLeftExpression());
        if (!Types.isText(column.type())) {
            throw new IllegalArgumentException(
                    "Column %s is %s. Use LIKE on text columns only.".formatted(column, Types.describe(column.type())));
        }
        String escape = like.getEscape() == null ? "" : Literals.text(like.getEscape());
        if (escape.codePointCount(0, escape.length()) > 1 || like.isUseBinary()) {
            throw unsupported(like);
        }
        return new Filter.Like(column, new LikePattern(Literals.text(like.getRightExpression()), escape));
    }

    private Operand.Name comparable(Expression expression) {
        Operand.Name column = name(expression);
        if (!KeyCodec.isOrderable(column.type())) {
            throw new IllegalArgumentException("Column %s is %s, which cannot be compared. Use IS NULL on it."
                    .formatted(column, Types.describe(column.type())));
        }
        return column;
    }

    private Operand.Name name(Expression expression) {
        if (!(conditions.unwrap(expression) instanceof Column column) || column.getArrayConstructor() != null) {
            throw unsupported(expression);
        }
        String name = spelling(column);
        if (!columns.containsField(name)) {
            throw new IllegalArgumentException(
                    "The table has no column '%s'. Text goes in single quotes. The columns are %s."
                            .formatted(Wording.brief(name), Wording.names(columns.getFieldNames())));
        }
        return new Operand.Name(name, columns.getField(name).type());
    }

    /** A column's name, rebuilt from its tokens, because JSqlParser splits even a quoted name at its dots. */
    private static String spelling(Column column) {
        Token token = column.getASTNode().jjtGetFirstToken();
        StringBuilder name = new StringBuilder(unquote(token.image));
        while (token != column.getASTNode().jjtGetLastToken()) {
            token = token.next;
            name.append(unquote(token.image));
        }
        return name.toString();
    }

    private static String unquote(String name) {
        String mark = name.substring(0, 1);
        return mark.equals("\"") || mark.equals("`")
                ? name.substring(1, name.length() - 1).replace(mark + mark, mark)
                : name;
    }

    private static Operator operator(ComparisonOperator comparison) {
        String symbol = comparison.getStringExpression().replace("!=", "<>");
        return Arrays.stream(Operator.values())
                .filter(operator -> operator.symbol().equals(symbol))
                .findFirst()
                .orElseThrow(() -> unsupported(comparison));
    }

    private static Filter negate(boolean not, int level, Filter filter) {
        requireLevel(not ? level + 1 : level);
        return not ? new Filter.Not(filter) : filter;
    }
}
