<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.core.runtime.adapters">
    <factory adaptableType="dev.warpscope.debug.launch.CudaLaunch" class="dev.warpscope.ui.debugview.CudaAdapterFactory">
      <adapter type="org.eclipse.debug.internal.ui.viewers.model.provisional.IElementContentProvider"/>
      <adapter type="org.eclipse.debug.internal.ui.viewers.model.provisional.IModelProxyFactory"/>
      <adapter type="org.eclipse.debug.internal.ui.viewers.model.provisional.IColumnPresentationFactory"/>
      <adapter type="org.eclipse.debug.ui.contexts.ISuspendTrigger"/>
      <adapter type="org.eclipse.debug.core.commands.ITerminateHandler"/>
      <adapter type="org.eclipse.debug.core.commands.IDisconnectHandler"/>
      <adapter type="org.eclipse.cdt.debug.core.model.IConnectHandler"/>
      <adapter type="org.eclipse.cdt.debug.core.model.IDebugNewExecutableHandler"/>
    </factory>
  </extension>

  <extension point="dev.warpscope.debug.participants">
    <participant class="dev.warpscope.ui.focus.FatalResumePrompt"/>
    <participant class="dev.warpscope.ui.debugview.ConsoleKeeper"/>
  </extension>

  <extension point="org.eclipse.ui.views">
    <category id="dev.warpscope.ui.views" name="%category"/>
  </extension>

  <extension point="org.eclipse.ui.contexts">
    <context id="dev.warpscope.ui.debugging" name="%context" parentId="org.eclipse.debug.ui.debugging"/>
  </extension>
  <extension point="org.eclipse.debug.ui.debugModelContextBindings">
    <modelContextBinding debugModelId="dev.warpscope.debug" contextId="dev.warpscope.ui.debugging"/>
  </extension>

  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="dev.warpscope.ui.whileDebugging">
      <with variable="activeContexts">
        <iterate operator="or" ifEmpty="false"><equals value="dev.warpscope.ui.debugging"/></iterate>
      </with>
    </definition>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="dev.warpscope.ui.commands" name="%category"/>
    <command id="dev.warpscope.ui.goToThread" name="%goToThread" description="%goToThread.description"
        categoryId="dev.warpscope.ui.commands"/>
  </extension>
  <extension point="org.eclipse.ui.handlers">
    <handler commandId="dev.warpscope.ui.goToThread" class="dev.warpscope.ui.focus.GoToThreadHandler">
      <enabledWhen><reference definitionId="dev.warpscope.ui.whileDebugging"/></enabledWhen>
    </handler>
  </extension>
  <extension point="org.eclipse.ui.commandImages">
    <image commandId="dev.warpscope.ui.goToThread" icon="icons/gpu-thread.png"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key commandId="dev.warpscope.ui.goToThread" sequence="M2+M3+U G" contextId="dev.warpscope.ui.debugging"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>

  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:org.eclipse.ui.run?after=additions">
      <menu id="dev.warpscope.ui.menu" label="%menu">
        <command commandId="dev.warpscope.ui.goToThread" label="%goToThread.item"/>
        <separator name="additions" visible="true"/>
        <separator name="options" visible="true"/>
        <dynamic id="dev.warpscope.ui.menu.flags" class="dev.warpscope.ui.focus.FlagItems">
          <visibleWhen><reference definitionId="dev.warpscope.ui.whileDebugging"/></visibleWhen>
        </dynamic>
      </menu>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.debug.ui.DebugView?after=additions">
      <command commandId="dev.warpscope.ui.goToThread" label="%goToThread.item">
        <visibleWhen><reference definitionId="dev.warpscope.ui.whileDebugging"/></visibleWhen>
      </command>
      <dynamic id="dev.warpscope.ui.debugView.flags" class="dev.warpscope.ui.focus.FlagItems">
        <visibleWhen><reference definitionId="dev.warpscope.ui.whileDebugging"/></visibleWhen>
      </dynamic>
    </menuContribution>
    <menuContribution locationURI="toolbar:org.eclipse.debug.ui.DebugView?after=additions">
      <command commandId="dev.warpscope.ui.goToThread" tooltip="%goToThread">
        <visibleWhen><reference definitionId="dev.warpscope.ui.whileDebugging"/></visibleWhen>
      </command>
    </menuContribution>
  </extension>
</plugin>
