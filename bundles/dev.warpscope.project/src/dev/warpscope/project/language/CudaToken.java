package dev.warpscope.project.language;

import org.eclipse.cdt.core.parser.IInactiveCodeToken;
import org.eclipse.cdt.core.parser.IToken;

/**
 * A token at the place of one of the preprocessor's. The preprocessor chains its own tokens in its own order, so the
 * parser is only ever given these. It asks for the nesting only of tokens whose type marks an edge of inactive code.
 */
final class CudaToken implements IInactiveCodeToken {
	private final IToken place;
	private final String image;
	private int type;
	private IToken next;

	/** A plain copy. */
	CudaToken(IToken original) {
		this(original, original.getType(), null);
	}

	/** Another token in the same place. */
	CudaToken(IToken place, int type, String image) {
		this.place = place;
		this.type = type;
		this.image = image;
	}

	@Override
	public int getType() {
		return type;
	}

	@Override
	public void setType(int type) {
		this.type = type;
	}

	@Override
	public String getImage() {
		return image == null ? place.getImage() : image;
	}

	@Override
	public char[] getCharImage() {
		return image == null ? place.getCharImage() : image.toCharArray();
	}

	@Override
	public int getOffset() {
		return place.getOffset();
	}

	@Override
	public int getEndOffset() {
		return place.getEndOffset();
	}

	@Override
	public int getLength() {
		return place.getLength();
	}

	@Override
	public IToken getNext() {
		return next;
	}

	@Override
	public void setNext(IToken next) {
		this.next = next;
	}

	@Override
	public int getOldNesting() {
		return ((IInactiveCodeToken) place).getOldNesting();
	}

	@Override
	public int getNewNesting() {
		return ((IInactiveCodeToken) place).getNewNesting();
	}

	@Deprecated
	@Override
	public boolean isOperator() {
		return image == null && place.isOperator();
	}
}
