package dev.firesteel.function.loop;

import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.firesteel.error.QueryException;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Int128;
import dev.firesteel.vector.WordVector;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/// Writes the class of one method's [Loop]. In Java it would read:
///
/// ```java
/// long[] left = ((WordVector) arguments[0]).words();
/// this.pattern.bind(arguments[1]);
/// long[] out = result.words();
/// for (int row = 0; row < rows; row++) {
///     if (validity != null && !Bits.get(validity, row)) continue;
///     try {
///         this.pattern.seek(row);
///         out[row] = method(left[row], this.pattern);
///     } catch (QueryException e) {
///         result.fail(e, row);
///     }
/// }
/// ```
///
/// The JIT moves the test of `validity` out of the loop.
final class LoopGenerator {
    private static final int ARGUMENTS = 1;
    private static final int ROWS = 2;
    private static final int VALIDITY = 3;
    private static final int RESULT = 4;
    private static final ClassDesc WORDS = CD_long.arrayType();

    private final Method method;
    private final ClassDesc self;
    private final Class<?>[] parameters;
    private final boolean canFail;

    LoopGenerator(Method method, String className, boolean canFail) {
        this.method = method;
        this.self = ClassDesc.of(className);
        this.parameters = method.getParameterTypes();
        this.canFail = canFail;
    }

    /// Whether a parameter stands for one of the call's arguments.
    static boolean isArgument(Class<?> parameter) {
        return parameter.isPrimitive() || isCopied(parameter) || Argument.class.isAssignableFrom(parameter);
    }

    /// Whether the loop keeps an object for a parameter.
    static boolean isHeld(Class<?> parameter) {
        return !parameter.isPrimitive() && !isCopied(parameter) && parameter != Result.class;
    }

    private static boolean isCopied(Class<?> type) {
        return type == String.class || type == byte[].class || type == BigDecimal.class || type == Int128.class;
    }

    byte[] generate() {
        MethodTypeDesc run = type(void.class, FlatVector[].class, int.class, long[].class, Result.class);
        return ClassFile.of().build(self, loop -> {
            loop.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL | ClassFile.ACC_SYNTHETIC);
            loop.withInterfaceSymbols(describe(Loop.class));
            loop.withField("site", describe(CallSite.class), ClassFile.ACC_FINAL);
            for (int index = 0; index < parameters.length; index++) {
                if (isHeld(parameters[index]))
                    loop.withField("p" + index, describe(parameters[index]), ClassFile.ACC_FINAL);
            }
            loop.withMethodBody("<init>", type(void.class, CallSite.class), ClassFile.ACC_PUBLIC, this::constructor);
            loop.withMethodBody("run", run, ClassFile.ACC_PUBLIC, this::run);
        });
    }

    private void constructor(CodeBuilder code) {
        code.aload(0).invokespecial(ConstantDescs.CD_Object, "<init>", ConstantDescs.MTD_void);
        code.aload(0).aload(1).putfield(self, "site", describe(CallSite.class));
        for (int index = 0; index < parameters.length; index++) {
            if (!isHeld(parameters[index])) continue;
            ClassDesc held = describe(parameters[index]);
            code.aload(0).new_(held).dup().aload(1).invokespecial(held, "<init>", type(void.class, CallSite.class));
            code.putfield(self, "p" + index, held);
        }
        code.return_();
    }

    private void run(CodeBuilder code) {
        int[] locals = new int[parameters.length];
        for (int index = 0; index < parameters.length; index++) locals[index] = prepare(code, index);
        int out = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(RESULT).invokevirtual(describe(Result.class), "words", MethodTypeDesc.of(WORDS));
        code.astore(out);
        int row = code.allocateLocal(TypeKind.INT);
        Label test = code.newLabel();
        Label valid = code.newLabel();
        Label next = code.newLabel();
        Label done = code.newLabel();
        code.iconst_0().istore(row).labelBinding(test).iload(row).iload(ROWS).if_icmpge(done);
        code.aload(VALIDITY).ifnull(valid).aload(VALIDITY).iload(row);
        code.invokestatic(describe(Bits.class), "get", MethodTypeDesc.of(CD_boolean, WORDS, CD_int));
        code.ifeq(next).labelBinding(valid);
        callForRow(code, locals, out, row);
        if (canFail) {
            Label called = code.newBoundLabel();
            code.goto_(next).exceptionCatch(valid, called, code.newBoundLabel(), describe(QueryException.class));
            code.aload(RESULT).swap().iload(row);
            code.invokevirtual(describe(Result.class), "fail", type(void.class, QueryException.class, int.class));
        }
        code.labelBinding(next).iinc(row, 1).goto_(test).labelBinding(done).return_();
    }

    /// Puts what a parameter is read from into a local variable, and returns its slot.
    private int prepare(CodeBuilder code, int index) {
        Class<?> parameter = parameters[index];
        if (parameter == Result.class) return RESULT;
        if (isHeld(parameter)) {
            code.aload(0).getfield(self, "p" + index, describe(parameter));
            if (isArgument(parameter)) {
                loadVector(code.dup(), index);
                code.invokevirtual(describe(parameter), "bind", type(void.class, FlatVector.class));
            }
        } else {
            loadVector(code, index).checkcast(vectorOf(parameter));
            if (parameter.isPrimitive()) code.invokevirtual(vectorOf(parameter), "words", MethodTypeDesc.of(WORDS));
        }
        int local = code.allocateLocal(TypeKind.REFERENCE);
        code.astore(local);
        return local;
    }

    private void callForRow(CodeBuilder code, int[] locals, int out, int row) {
        Class<?> returned = method.getReturnType();
        boolean text = returned == void.class
                || returned == String.class
                || returned == byte[].class
                || returned == Text.class;
        if (text || !returned.isPrimitive() || List.of(parameters).contains(Result.class)) {
            code.aload(RESULT).iload(row);
            code.invokevirtual(
                    describe(Result.class),
                    text && returned != Text.class ? "beginText" : "begin",
                    MethodTypeDesc.of(CD_void, CD_int));
        }
        if (!returned.isPrimitive()) code.aload(RESULT);
        else if (!text) code.aload(out).iload(row);
        for (int index = 0; index < parameters.length; index++) load(code.aload(locals[index]), index, row);
        code.invokestatic(describe(method.getDeclaringClass()), method.getName(), type(returned, parameters));
        if (!returned.isPrimitive()) code.invokevirtual(describe(Result.class), "set", type(void.class, returned));
        else if (!text) toWord(code, returned).lastore();
    }

    /// Replaces a parameter's source, on top of the stack, with its value for the row.
    private void load(CodeBuilder code, int index, int row) {
        Class<?> parameter = parameters[index];
        if (parameter.isPrimitive()) {
            fromWord(code.iload(row).laload(), parameter);
        } else if (parameter == BigDecimal.class) {
            code.iload(row).aload(0).getfield(self, "site", describe(CallSite.class));
            code.loadConstant(argumentIndex(index));
            code.invokevirtual(describe(CallSite.class), "scale", type(int.class, int.class));
            code.invokevirtual(vectorOf(parameter), "getDecimal", type(parameter, int.class, int.class));
        } else if (isCopied(parameter)) {
            String getter = parameter == byte[].class ? "getBytes" : "get" + parameter.getSimpleName();
            code.iload(row).invokevirtual(vectorOf(parameter), getter, type(parameter, int.class));
        } else if (isArgument(parameter)) {
            code.dup().iload(row).invokevirtual(describe(parameter), "seek", type(void.class, int.class));
        }
    }

    private static void fromWord(CodeBuilder code, Class<?> primitive) {
        if (primitive == double.class || primitive == float.class) {
            code.invokestatic(ConstantDescs.CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
            if (primitive == float.class) code.d2f();
        } else if (primitive != long.class) {
            code.l2i();
        }
    }

    private static CodeBuilder toWord(CodeBuilder code, Class<?> primitive) {
        if (primitive == float.class) code.f2d();
        if (primitive == double.class || primitive == float.class) {
            return code.invokestatic(
                    ConstantDescs.CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
        }
        return primitive == long.class ? code : code.i2l();
    }

    private CodeBuilder loadVector(CodeBuilder code, int index) {
        return code.aload(ARGUMENTS).loadConstant(argumentIndex(index)).aaload();
    }

    private int argumentIndex(int parameterIndex) {
        return (int) Stream.of(parameters)
                .limit(parameterIndex)
                .filter(LoopGenerator::isArgument)
                .count();
    }

    private static ClassDesc vectorOf(Class<?> parameter) {
        return describe(parameter == String.class || parameter == byte[].class ? BytesVector.class : WordVector.class);
    }

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    private static MethodTypeDesc type(Class<?> returned, Class<?>... parameters) {
        return MethodType.methodType(returned, parameters).describeConstable().orElseThrow();
    }
}
