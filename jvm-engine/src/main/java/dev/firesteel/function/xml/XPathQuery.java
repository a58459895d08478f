package dev.firesteel.function.xml;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import java.io.IOException;
import java.io.StringReader;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/// A compiled path, with a parser that never opens a file or an address that a document names.
final class XPathQuery extends Prepared {
    private static final ErrorClass BAD_PATH = new ErrorClass(
            "INVALID_XPATH", "22023", ErrorClass.Kind.RUNTIME, "The XPath '{path}' cannot be used here: {reason}");
    private static final ErrorClass BAD_DOCUMENT = new ErrorClass(
            "INVALID_XML_DOCUMENT", "2200M", ErrorClass.Kind.RUNTIME, "'{xml}' is not well-formed XML: {reason}");

    private final DocumentBuilder parser;
    private String text = "";
    private @Nullable XPathExpression path;

    XPathQuery(CallSite site) throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        // Every node is visited anyway, and building them later costs more.
        factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
        parser = factory.newDocumentBuilder();
        parser.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
        // The default one prints to the standard error stream.
        parser.setErrorHandler(new DefaultHandler());
    }

    @Override
    protected void prepare(String written) {
        text = written;
        try {
            path = text.isEmpty()
                    ? null
                    : XPathFactory.newDefaultInstance().newXPath().compile(text);
        } catch (XPathExpressionException e) {
            throw BAD_PATH.with("path", text, "reason", e.getMessage());
        }
    }

    @Nullable
    Object evaluate(String xml, QName resultType) {
        if (path == null || xml.isEmpty()) return null;
        try {
            return path.evaluate(parser.parse(new InputSource(new StringReader(xml))), resultType);
        } catch (XPathExpressionException e) {
            throw BAD_PATH.with("path", text, "reason", e.getMessage());
        } catch (SAXException | IOException e) {
            throw BAD_DOCUMENT.with("xml", xml, "reason", e.getMessage());
        }
    }
}
