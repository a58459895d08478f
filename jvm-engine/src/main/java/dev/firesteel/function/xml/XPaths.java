package dev.firesteel.function.xml;

import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Values;
import javax.xml.xpath.XPathConstants;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.NodeList;

/// The `xpath` functions. An empty document or path gives null.
final class XPaths {
    private XPaths() {}

    @Binder(
            name = {
                "xpath",
                "xpath_string",
                "xpath_boolean",
                "xpath_double",
                "xpath_number",
                "xpath_float",
                "xpath_long",
                "xpath_int",
                "xpath_short"
            })
    static Expression bind(Invocation call) {
        DataType type = switch (call.name()) {
            case "xpath" -> new ArrayType(Atomic.STRING, true);
            case "xpath_string" -> Atomic.STRING;
            case "xpath_boolean" -> Atomic.BOOLEAN;
            case "xpath_float" -> Atomic.FLOAT;
            case "xpath_long" -> Atomic.LONG;
            case "xpath_int" -> Atomic.INT;
            case "xpath_short" -> Atomic.SHORT;
            default -> Atomic.DOUBLE;
        };
        String method = type == Atomic.DOUBLE ? "$xpath_double" : "$" + call.name();
        return call.method(method, type, call.arity(2).argument(0, Atomic.STRING), call.constant(1, Atomic.STRING));
    }

    /// An element has no value of its own, and gives null; its `text()` has one.
    @Scalar(name = "$xpath", canFail = true, nullable = true)
    static void values(String xml, XPathQuery path, Result result) {
        if (!(path.evaluate(xml, XPathConstants.NODESET) instanceof NodeList nodes)) {
            result.setNull();
            return;
        }
        for (int index = 0; index < nodes.getLength(); index++) {
            Values.append(result.elements(), Atomic.STRING, nodes.item(index).getNodeValue());
        }
    }

    @Scalar(name = "$xpath_string", canFail = true, nullable = true)
    static @Nullable String string(String xml, XPathQuery path) {
        return (String) path.evaluate(xml, XPathConstants.STRING);
    }

    @Scalar(name = "$xpath_boolean", canFail = true, nullable = true)
    static boolean truth(String xml, XPathQuery path, Result result) {
        if (path.evaluate(xml, XPathConstants.BOOLEAN) instanceof Boolean truth) return truth;
        result.setNull();
        return false;
    }

    @Scalar(name = "$xpath_double", canFail = true, nullable = true)
    static double number(String xml, XPathQuery path, Result result) {
        return path.evaluate(xml, XPathConstants.NUMBER) instanceof Double number ? number : result.setNull();
    }

    @Scalar(name = "$xpath_float", canFail = true, nullable = true)
    static float asFloat(String xml, XPathQuery path, Result result) {
        return (float) number(xml, path, result);
    }

    @Scalar(name = "$xpath_long", canFail = true, nullable = true)
    static long asLong(String xml, XPathQuery path, Result result) {
        return (long) number(xml, path, result);
    }

    @Scalar(name = "$xpath_int", canFail = true, nullable = true)
    static int asInt(String xml, XPathQuery path, Result result) {
        return (int) number(xml, path, result);
    }

    @Scalar(name = "$xpath_short", canFail = true, nullable = true)
    static short asShort(String xml, XPathQuery path, Result result) {
        return (short) asInt(xml, path, result);
    }
}
