<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <dcterms:created xsi:type="dcterms:W3CDTF">{{ created.strftime("%Y-%m-%dT%H:%M:%SZ") }}</dcterms:created>
  <dcterms:modified xsi:type="dcterms:W3CDTF">{{ created.strftime("%Y-%m-%dT%H:%M:%SZ") }}</dcterms:modified>
</cp:coreProperties>
