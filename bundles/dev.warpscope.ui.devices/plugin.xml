<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="dev.warpscope.debug.participants">
    <participant class="dev.warpscope.ui.devices.LaunchGate"/>
  </extension>

  <extension point="org.eclipse.ui.views">
    <view id="dev.warpscope.ui.devices.view" name="%view" category="dev.warpscope.ui.views"
        class="dev.warpscope.ui.devices.DevicesView" icon="icons/devices.png"/>
  </extension>

  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="org.eclipse.debug.ui.DebugPerspective">
      <view id="dev.warpscope.ui.devices.view" relative="org.eclipse.ui.console.ConsoleView" relationship="stack"
          visible="false"/>
      <viewShortcut id="dev.warpscope.ui.devices.view"/>
    </perspectiveExtension>
  </extension>

  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:dev.warpscope.ui.menu?after=additions">
      <command commandId="org.eclipse.ui.views.showView" label="%view.item" icon="icons/devices.png">
        <parameter name="org.eclipse.ui.views.showView.viewId" value="dev.warpscope.ui.devices.view"/>
      </command>
    </menuContribution>
  </extension>
</plugin>
