package dev.firesteel.scheduler;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import com.esotericsoftware.kryo.util.Pool;
import java.util.regex.Pattern;
import org.objenesis.strategy.StdInstantiatorStrategy;

/// Turns tasks and messages into bytes with Kryo. It reads only the engine's classes and the values listed here, so
/// bytes cannot make it load anything else.
public final class Serialization {
    private static final Pattern REGISTERED = Pattern.compile("""
            (?x) \\[* ( [ZBCSIJFD] | L? (
              dev\\.firesteel\\.[\\w.$]+
            | java\\.lang\\.(Object|String|Boolean|Byte|Short|Integer|Long|Float|Double|Character)
            | java\\.math\\.(BigDecimal|BigInteger|RoundingMode)
            | java\\.time\\.(Duration|Instant|Local(Date|Time|DateTime)|Zone(Offset|Region)|temporal\\.ChronoUnit)
            | java\\.util\\.(ArrayList|(Linked)?Hash(Map|Set)|Tree(Map|Set)|Optional|Locale|BitSet|regex\\.Pattern
                | (ImmutableCollections|Collections|Arrays)\\$\\w+)
            | sun\\.nio\\.cs\\.[\\w.]+
            | org\\.apache\\.parquet\\.format\\.CompressionCodec
            ) ;? )""");

    private static final Pool<Kryo> KRYOS = new Pool<>(true, false) {
        @Override
        protected Kryo create() {
            Kryo kryo = new Kryo(
                    new DefaultClassResolver() {
                        @Override
                        protected Class<?> getTypeByName(String name) {
                            if (!REGISTERED.matcher(name).matches())
                                throw new KryoException("not a class that tasks may hold: " + name);
                            return super.getTypeByName(name);
                        }
                    },
                    new MapReferenceResolver());
            kryo.setRegistrationRequired(false);
            kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
            return kryo;
        }
    };

    private Serialization() {}

    public static byte[] write(Object value) {
        Kryo kryo = KRYOS.obtain();
        Output bytes = new Output(512, -1);
        kryo.writeClassAndObject(bytes, value);
        KRYOS.free(kryo);
        return bytes.toBytes();
    }

    public static Object read(byte[] bytes) {
        Kryo kryo = KRYOS.obtain();
        Object value = kryo.readClassAndObject(new Input(bytes));
        KRYOS.free(kryo);
        return value;
    }
}
