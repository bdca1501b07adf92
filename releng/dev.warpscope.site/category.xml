<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="dev.warpscope.feature"><category name="dev.warpscope"/></feature>
  <category-def name="dev.warpscope" label="Warpscope">
    <description>CUDA debugging for Eclipse CDT</description>
  </category-def>
</site>
