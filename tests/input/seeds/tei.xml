<TEI><teiHeader><titleStmt><title>Hard Al2O3</title></titleStmt>
<sourceDesc><author><forename>Ann</forename><surname>Müller</surname></author><date when="2020-01-31"/></sourceDesc></teiHeader>
<text><div><head>1 Results</head>
<p>It conducts 10<hi rend="superscript">−3</hi> S <ref type="bibr">4</ref> when hot.<note>In air.</note></p></div>
<figure type="table"><head>Table 1</head><figDesc>Grades.</figDesc><table><row><cell>A</cell><cell cols="2">12</cell></row></table></figure>
<biblStruct><surname>Kim</surname><date>2001</date></biblStruct></text></TEI>
