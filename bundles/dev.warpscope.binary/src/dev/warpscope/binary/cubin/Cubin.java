package dev.warpscope.binary.cubin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import dev.warpscope.binary.elf.Bytes;
import dev.warpscope.binary.elf.Elf;
import dev.warpscope.binary.elf.Section;
import dev.warpscope.binary.elf.SymbolTable;
import dev.warpscope.binary.elf.SymbolTable.Symbol;
import dev.warpscope.binary.symbol.CppName;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.target.CompiledSource;
import dev.warpscope.core.target.DataSymbol;
import dev.warpscope.core.target.MemorySpace;
import dev.warpscope.core.target.Parameter;
import dev.warpscope.core.target.PtxLine;
import dev.warpscope.core.target.Region;

/**
 * A module as the driver loaded it, so that its sections and symbols have virtual addresses. Symbols and lines are read
 * when they are first needed. Several threads may use it.
 */
public final class Cubin {
	private static final String CONSTANT_BANK = ".nv.constant";
	private static final int SYMBOL_LIMIT = 1 << 14;

	private final Elf elf;
	/** Each symbol is read once, so its identity will do, and spares the slow first call of a record's hashCode. */
	private final Map<Symbol, DeviceFunction> functions = new IdentityHashMap<>();
	private SymbolTable symbols;
	private SourceLines lines;
	private EmbeddedPtx ptx;

	public Cubin(Bytes image) throws IOException {
		elf = new Elf(image);
	}

	/** The sections of code that are loaded; a function that was never called has no address. */
	public List<Section> loadedCode() {
		return elf.sections().stream().filter(section -> section.isCode() && section.address() != 0).toList();
	}

	/** Whether it tells a debugger where its variables are. Some compilers write .debug_info for lines alone. */
	public boolean hasVariables() {
		return elf.has(".debug_info") && elf.has(".nv_debug_info_reg_sass");
	}

	/** The innermost function around an address in one of the {@link #loadedCode} sections. */
	public synchronized DeviceFunction functionAt(Section code, long address) throws IOException {
		Symbol innermost = null;
		for (Symbol symbol : symbols().all()) {
			if (symbol.isFunction() && symbol.contains(address)
					&& (innermost == null || symbol.size() < innermost.size())) {
				innermost = symbol;
			}
		}
		if (innermost == null) {
			return new DeviceFunction(Frame.UNKNOWN, new Region(code.address(), code.address() + code.size()), code);
		}
		if (!functions.containsKey(innermost)) {
			functions.put(innermost, new DeviceFunction(symbols.nameOf(innermost),
					new Region(innermost.value(), innermost.value() + innermost.size()), code));
		}
		return functions.get(innermost);
	}

	/** The loaded function that has a symbol. */
	public synchronized Optional<DeviceFunction> function(String name) throws IOException {
		for (Symbol symbol : symbols().all()) {
			if (symbol.isFunction() && symbol.value() != 0 && symbols.nameOf(symbol).equals(name)) {
				return Optional.of(new DeviceFunction(name, new Region(symbol.value(), symbol.value() + symbol.size()),
						elf.section(symbol.section())));
			}
		}
		return Optional.empty();
	}

	/** Whether it defines or uses a function of this name. */
	public synchronized boolean hasSymbol(String function) throws IOException {
		for (Symbol symbol : symbols().all()) {
			if (symbol.isFunction() && symbols.nameOf(symbol).equals(function)) {
				return true;
			}
		}
		return false;
	}

	/** A kernel's parameters, at the place in constant bank 0 that the module itself records. */
	public List<Parameter> parameters(DeviceFunction kernel) throws IOException {
		return parameters(kernel, KernelParameters.base(elf, kernel.section()));
	}

	/** A kernel's parameters, given the offset in constant bank 0 at which they start. */
	public List<Parameter> parameters(DeviceFunction kernel, int base) throws IOException {
		return KernelParameters.of(elf, kernel.section(), base, kernel.name().parameterTypes());
	}

	/** The instructions of a section as the GPU runs them. */
	public synchronized byte[] machineCode(Section code) throws IOException {
		return Relocations.apply(elf, code, symbols());
	}

	/** The innermost line of an instruction. */
	public Optional<SourceLocation> lineAt(long address) throws IOException {
		return lines().lineAt(address);
	}

	/** The function and line of an instruction, then each call that it was inlined through. */
	public List<Frame> framesAt(Section code, long address) throws IOException {
		return lines().framesAt(address, functionAt(code, address).name().name());
	}

	public Optional<CompiledSource> source(String path) throws IOException {
		return lines().source(path);
	}

	public synchronized Optional<PtxLine> ptxAt(long address) throws IOException {
		if (ptx == null) {
			ptx = new EmbeddedPtx(elf);
		}
		return ptx.at(address);
	}

	/** What a constant bank held when the module was loaded: the kernel's own, or else the module's. */
	public Optional<Bytes> initialConstants(int bank, Section kernel) throws IOException {
		for (Section section : elf.sections()) {
			if (section.info() == kernel.index() && elf.nameOf(section).startsWith(CONSTANT_BANK + bank + ".")) {
				return Optional.of(elf.content(section));
			}
		}
		return elf.section(CONSTANT_BANK + bank);
	}

	/**
	 * The program's variables. Each kernel lays out shared memory for itself, so only the shared variables of the given
	 * kernels count.
	 */
	public synchronized List<DataSymbol> variables(Collection<Section> kernels) throws IOException {
		List<DataSymbol> variables = new ArrayList<>();
		for (Symbol symbol : symbols().all()) {
			boolean defined = symbol.section() > 0 && symbol.section() < elf.sections().size();
			if (!symbol.isVariable() || !defined || variables.size() == SYMBOL_LIMIT) {
				continue;
			}
			Optional<MemorySpace> space = spaceOf(elf.section(symbol.section()), kernels);
			String name = space.isPresent() ? variableName(symbols.nameOf(symbol)) : "";
			if (!isToolkits(name) && (symbol.value() != 0 || space.get() != MemorySpace.GLOBAL)) {
				variables.add(new DataSymbol(name, space.get(), symbol.value(), symbol.size()));
			}
		}
		return variables;
	}

	/** A variable that a function declares goes by its own name alone. */
	private static String variableName(String symbol) {
		String name = CppName.of(symbol).name();
		int scopeEnd = name.lastIndexOf("::");
		return symbol.startsWith("_ZZ") && scopeEnd > 0 ? name.substring(scopeEnd + 2) : name;
	}

	/** String literals, virtual tables, and the objects that libcu++ and Thrust put into every module. */
	private static boolean isToolkits(String name) {
		return name.isEmpty() || Stream.of("$", ".", "__unnamed_", "__nv_", "_ZT", "cuda::", "thrust::")
				.anyMatch(name::startsWith);
	}

	private Optional<MemorySpace> spaceOf(Section section, Collection<Section> kernels) throws IOException {
		String name = elf.nameOf(section);
		if (name.startsWith(".nv.global")) {
			return Optional.of(MemorySpace.GLOBAL);
		}
		if (name.equals(CONSTANT_BANK + 3)) {
			return Optional.of(MemorySpace.CONSTANT);
		}
		boolean shared = name.startsWith(".nv.shared") || name.equals(".nv_debug.shared");
		if (shared && (section.info() == 0 || kernels.stream().anyMatch(code -> code.index() == section.info()))) {
			return Optional.of(MemorySpace.SHARED);
		}
		return Optional.empty();
	}

	private synchronized SymbolTable symbols() throws IOException {
		if (symbols == null) {
			symbols = new SymbolTable(elf);
		}
		return symbols;
	}

	private synchronized SourceLines lines() throws IOException {
		if (lines == null) {
			lines = new SourceLines(elf);
		}
		return lines;
	}
}
