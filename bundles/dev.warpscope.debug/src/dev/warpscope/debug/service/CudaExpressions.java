package dev.warpscope.debug.service;

import java.util.List;

import org.eclipse.cdt.dsf.mi.service.MIExpressions;
import org.eclipse.cdt.dsf.mi.service.MIVariableManager;
import org.eclipse.cdt.dsf.service.DsfServicesTracker;
import org.eclipse.cdt.dsf.service.DsfSession;

/** Expressions whose variable objects last for one stop, since each is tied to a frame level of that stop. */
public final class CudaExpressions extends MIExpressions {
	CudaExpressions(DsfSession dsf) {
		super(dsf);
	}

	@Override
	protected MIVariableManager createMIVariableManager() {
		return new Variables(getSession(), getServicesTracker());
	}

	/** Discards objects where CDT would update them. It is public for DSF's event dispatch. */
	public static final class Variables extends MIVariableManager {
		Variables(DsfSession dsf, DsfServicesTracker services) {
			super(dsf, services);
		}

		@Override
		public void markAllOutOfDate() {
			super.markAllOutOfDate();
			// Only remove() also deletes the object in the debugger.
			List.copyOf(getLRUCache().keySet()).forEach(getLRUCache()::remove);
		}
	}
}
