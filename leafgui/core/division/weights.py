"""The weights for `compound.py`, as `python -m training.division` writes them.

They were learned from Pl@ntLeaves, Porto, Kew, the Swedish leaves and Leafsnap, whose credits and
terms are in docs/credits.md.
"""

DIVISION = """\
fKm225IYV=`n(Rk$1}k;m_N)vgg%o#uRfnWMm+^R%{${asya10Jvxmuhc22mq%emzP%$Srx-oq>^f8AvKQYleDLcbDlR5@5s4`YG
eKp}Wt}6&OCo!@yA1!q^#Wo5z&ns~;A38!idOUABmOE!WpgN{IF+8q1*E^a!;X89UrZamve>D6#$uvSb;WQgM!8Ch0Vl*2wxHKO%
Gc_AE&oy2)yfzm)`YuvA5;X

08-PfHL@=)doT{IIj~Tz6f!?80Jw)TF*xa_t|K?KZL`_58#S6Y@-n_SjWe7uL^xu(YAmw289BqT`mzA9<uIr&-6U<Z$vVR+)2(kZ
TrZI=u(I|x!M1%lZL_Ym#kRUJgRr6{jjP`{Keh0uR<gb?-6Zm|OfS=|AF*I9A0f0b4z*~xDYPFq-K4BEFE!^i6t0{(8#C!9jj!3X
qAedOldvhUyr>@`L^B_)JFn>~4mT1v86@y8AE76;kF<F=C%Ne^d9_S0W-gdG)if8e-!-Tvk1}ekxHgToT(6C*i?mcV3bPrYW~%xw
D=z>v46-{nH!-+0-!F};i!4MnP_2Wu)ikKGC9>%zaV@?#qBR6GajlUzf41MV9XSLphcx!EIWU$pD>GELv^0USB_i;rC8DS@46=u+
hprzX8KmqnC8CKqkumA61S*RxC7u~H<0b5|^0X;1hptAdMl@}w$G8ZvlQ82c)2$^kOs^%L{wTq;t|RHHLbL=f(=~f6AEmS~Os{vg
GczN#KQT%$IV_y8^0cHdTClDsMlSX?R<0c~E3fXbwl%z{s4hJ=3^duUJFlXx_AsKYhcqRg1h$1UGqc03FRflO?6vwbZ6__X4l$~+
C7$UnW~x>)zPGe6ZMPXPleT%aE34VA(=9hR!7|G={IQ2B&o3b~FSU`k3boy=Z#K;=DKMO<u(I8xhblcdt}6hvU@b4T87xRKUNVO^
xH5q$1T^6?)wUP4rnAd2oHU}X4mV6IxU?y(5VZa*NU<55ku_R0ku6d*jVlZ^60=G$C8EtN<+*4zqN&}aD>E0dU@0G^R<2ewwlhRE
CpECL1hUV#oG9b5*)EMUGc(DmMy_76TCml*05rob8!wHotT0|Oys+u6@T;OJjjyPtfwy-u&9pHvxGp6o{-_AF_OP-s86f_wf3iv}
CpY7@q%<M0X0-4(C88ysqN$vuF)*|+C9aXJH7*RYgRr6@Ju(}!C$T>*WHTk2QZSw~vNf188L)>chptq!V6C{aC7yk+-!r@@HM9t{
dnoCum@Wt~9X8uBjjOt`@Fy#u1hRLsJ+wKfOs`O}X0G<MptLJ1)izKqgEqXZHLfWvA1RMCw6<|AFEOH_qA@+PV5O+0A0;IkX0-Y)
6tv@|B_205Ke1q~Z7ZB4XfcT~(=BhZb2b^Y4zc5@u(TyEX0HA;fibQpV6C{W*E1Qg{Iwf1cdo80C$ZxtXf;1Efi>_m7cqORe=-g+
t|LaW{4ph(O04Cu-6XWI(K0KiF|akRoFH#Bk+mZ;(=E*`>9XUgE2G=7DX{)9!zuKwwlf)|nzg*JoGhxbq_8EL85m$OqNUNai7^f>
eJ?Aghpr{IA0aighcY3sc`>*yi!gVtfvtBgQm`K>@UPLd8JI@0x-rAC`mWt9TClt{jkS?AqA?D&2(YLoAGctwSTU|IUbI}VC93Hr
DKJ{3Bem=?DK;gpt}A9Le=<EbrZciP8?T(8oS+#LqA6Cc87x|?(K3CnoFL0FCA8Bq-KfX286^C%D=T*{?yM9x85EqbTr=*lE1xN>
$1@qAyr@PtA1(f{A0@c186-I<n6e79y0KU>H?^#=?kub{@-l@pH#Oa?85oVLEi^f(A1yaAW-hF(3a>9MoUqfa<E4u%tTrLAp0^0J
D>eEy+c5|%86+h#y0HK>yr^a_zO{EQd9hNqs3yZHuC+=m(Xz>^W-6|)q&UT}$trCxs<Ha6`m(Mo0<(#=W~NXrHMD;+AE70p6f!w5
-6a07HLg9jTr-2PsH)$yOfR4^ZMDlW8?PCdtgJt=R<5qI*|MUo3N>c3k*%7s6tZHlTBPZ!HM01#hc39Tt|uci$+9b_0I>G3ceE6)
b2QI0=`Q88<0&bum@?@m1~+>wLbT~BWV&3h?l9e~<E6N+8K_>kleFo!DKy=-4z+D7!>vZD=Qt-f85|I>AuxF{t}Cdf3bh%mEwb>d
gRnxdoU}DE*{)isx-q&n{;YE_!!2<!yeQ)(ku8g`Mk;MD3NHpVW-^$rw6s<<05;XO3bm-JuB&FI$+8YDoFIWM-K3r`@GDxhHL{1Y
AFVyIE1w@F->-)*D<{t{KdCh~@GlB4t|u9^V67v!C8n;gq9K+u&##=M1gcsr<FRkD`Ys``*E4T4ZMPYi2&^Tdd9jl)hprhkbF?2J
&ohUvADwZvKPkzs%`_=6JFhLYRxZagysSI5yeMxnB_as0B_f=#aV@Ac4lN~~B_;?g3OBH_@UMk486X`pjjLL)Ota&)-!nO=Be)+e
MymQU46<r4D<35^sHQtF-!Cg4S~PbuKQYOw-7u&oB_bm;8LWG#sxh1>!7_`m2&@1!DKL91+p(ykuBS6K5VYkqO17LZ3NvCb0JJ+V
&9F5x60=&U88mmUE3fn|@UKWU889U#fvE(t8?T%&8#8aRxU$(YH8RPvd#JvzfibeJ0<+UC;j+9ii!?&80yQ5Y{;WB$1hOeGH!(RV
S}dfrXty7+-6X@Qs3yE9yezIOjV~iJ<E=e1Z7VA$ZLi~{fw9-K1Tq^nWHZe$Z!-QcZ7Z5F>^H8n^eu0+4y_-p!zmf0$+RCS87v#G
1TGnv60_YX$tq^1001Q__O?o_i>!?=Sg{|SoFwBdi>#=k8LV2QA2I%@U?~)?PBJSaS|n<$YAnw$@ULwz{;UQuaW%3nYAg)046+Wb
D<jFOC9du;86@elvay^nv@k|0^f6$qJ+gZ!^s(78O03zgAEj+C0yEPsyevJms<Fu~_ONZMjjK*Hs4}v(do**jvav?8d9fX`Tr;*a
U@0G=TrX{}W;8jd0Du{+2r#@fIjE?nmbF$c=QFIVB`!v?=`w08-Ka*cm^K8m&o6s02(11nvaKs0fhnA*8I&I_w6JlpF|f%hIWQlo
R5Nq1B_f=xxU^cN=QB(-oFGQBcP?PDq9JW3`mS0mAE{V1W+q%O@T-`zB_d|3MlMpYyeL|%!>MYpuriUYsG__m1g_IDgEpd}=`Q-R
IVdY98?S*acdlZvhpJ$yD=*!s*EQ9!eXmlq{w(J+=_)0z0I>QlE3Y#%H8QX=ZL9vUt|JJrS|kiITr>PJs4}duIj9u0Vz8Vf6f(!P
q9Khh(KJRh3N<UAA+Q;g6fWhoi!9TzqA7tfp0g=1dnjtO85D^zIjn7`yfh;-9kNU-V5PpV0yA1HE1za6cd|XQzOQ1iB_iD{d9j$T
&9J<%NU<51WV2wUYBUhAD<cpv^erzfvMpvNMk?^Dn66l{OfTal>@`TSSg~;}{;Whb%QvDSW~x*(#W4OXnz6hroFFAK@FyRgAE5{=
vaKJf@T(!V3a{{|zBOF0d#LuXMy{@-QZV*3hpH5`fh`{;t}Bf%DYUdOC$Y(@q%df)Rx&Rw&#zuGX08A>mbDu%W~L>ouA?n7e>AKx
fia>XA+T7nhpL4$W-`Sv2($vTB`S@zhbpu*0D$E%B^uK$R<5M5Ij~}|qM@#*eKWx_NHMOfs3Om+A1QIQbF?kE$u6$1La?T@$*$?D
hc+u8**3wnqN!RazBAP{uCs|T8KC+!S|n012C;Fi87v{Nq9Ix+d$4UQTrXHLvaKa9A0^$S6tuLqbFe+MB`ON9v@j(y0Dz*Qhb|u-
fvq>SIk1bc8Ke+28Kj&fajpC@-7NmJIV@-~A+R4Qn6ihiwzJ<ekulw{Qm{F&+p!R^ZLb$GgD|2kg)^e5C$Y&gd#GR~{-}|yAD#Xz
`YxKWsG=pRTBM?-^sxjgV5P$`862)7=d%Pd4lR2yhbpKpC8|s>YOuI6L^E0>5Hu7n?yNbmoTRWcF*LrjV5QHi@-k|)ADx__E3a)U
@-pAEhq4f`eJ>6%s5EA-t|#57DJ&(f=_+clKPizd7q=8HXtfNq$+90Ms4^ugd#raf4lTMd!>Qpi6fViCq9K#8P_54|ZL5nkP%)w*
k20bmYAorhJ+gN)S|mBJ=`K*MAuu1I4lyAxb+cNi3aj=o4mz|j{IMOf-!rJP60_N|-LTm-AF28-IVg=c&8&Mg8?&;p%dzygvauPM
DKHK#Eixr46f*KOC8h$kP_b6B-7I@3<0)V*ku4b*=_b{*Ijku#1g_67EjZUW2sGC-`Ys_b9kg>agSK}r6fVWI$*!`ub2KX>1hlp}
TCBD=&##5EKQS9GZLg-YvbCHnb2Jh)k+CbQZKwXI>8esNKeZW{V5wlO2(+RhGc}JgA1z=hDKHK#_B745Vl+9n_ORWsb+g?l=d)Nb
8K7paB`U5nPO`2qMyhJ8YOqu@JGFVSZL=jBFRjlnOsj1(t|N~&jW0d2oTUCNaj`A3$*Pzxfw7vg2)6n%cP^YHm@Wh~PByf(R<x6}
A1MSlajn5Jn6{5HPO|W;!zme<C8j?uF|aQ&0I>YEpt8xX(=D1Yi!c{4P%ZGQd$3HaAEB5sqN%R0!!3I#C8}Vx%Q17b$F-!eC7Nom
doc1gNHy#+-6$&~RJc1Y?yL^Ai!3j#Z6}8+Mz*3U%dsUMyfE;uaWU{OOe^#;P%*qPi!9Tzq_D%ayr_*YOe@bTfvHBSJFk1JMlyk|
q9H%2lQ8hBqN!f8b1;E1)i7W&YA{AFyr?-WvNdM1d$1)YQm|&S{4s|rhc4kXE3@ONO02xB*{+2%PPE%GS|oF{xGpO*2&_3QU@6-%
w6Ke;hpJ#LXt6u9xUPq)ZL{O0LNLQA%Q1B`W-1#qMk?+s&$FDMt}l@>YOu|$H!++j8JO%blQ4I(8K^%gV5tPMe=?pg_%pmHq_CWz
IjDUvJvQU1D<`_K&o8(xeJ`}IOshGl47Aa*yr?@b4za_jsHUtm!>v*@AF<se1g;@4My|XlvMuQ}Qm_Ors4h~lB_b5AV5M=lMzS9v
t|y!zJ+i#0w6F{`->;%AFD=EeA0<C2@GHY9^eqyz@Gl>o2rRC(b2Q^MjVo=Z<1G{}Z7c39g)^8krZds90I-~>>9Q-MMzqH>D>DSH
`mO@CA1x5D1ga@4sG_K{S}fTzPO`MNTC~%#1S$x$@Gq{feJ@I|R<`LjvN58eO0>K%FSSgs2DMtGdp6B187x1s4l$^-q%ce?tT|S$
3a`_#$uz;TC$%pvKe3`Eq_D|0!>tA}C$W96mbJmMt|RQRv@j($$+9&vfiWMo46?<r-K66s8Kfm9jW2h!5;GLE3a=-znlULf8?zxW
S}++L86;q-1h(HV9kdWIV6h!CYOEA4A0-sHH?_klIVfNy4lN&@-8AsCp0h8lS|m&}ajhRAM6(|)V69-Wi!3{{@T<cuW~Og6d#EQd
)v#7BkG5K<A0bAn6f|lu>8fC<yr?BA&9tI1Z7WJJPO>E$6f!HTUb14aldwcHP%)e^Xt5=xE3X$Zi!8~mi!8%8{;*&r2C*xvlQ73M
W;6f*X0ksqsIJE|B_cO9dnj!$!>xO$EwqiROf@AU1gh?=`Z7JV{xI;b%dr`pA+U)tNHMH5<uH*gsyD8y0I(~g<0ZT>{IQ}T4mBAd
C90?{fvHNYC8p^#1~DnNZ8My#*{-^^bFlO=IjD=aGqqMO?yT^$<uETbqOmcwC7P%%m@Xl(d$9hfJFg!llQ3Yd6fSeN7qNk@T(5Vs
U?l

08D|YD<iC|jW3!tN-S!$5HL(HpfU)o?l5Sz?leNQW;FOSU@eO*yetYUV67=Mf3g`UC$VO-1S+~UQZTqSs5BWiFEMc~xULW|aV@yC
i?paBR5c|c2(Zm8qM=%(2rPd#v^2P`MzYf_Ij9geIk*t8`m`moEi_U#{xD>-gD@90s<rm8fhpZITBLKZN~~?GMl^dUO0<o$L^GVU
d#r~vC9YttRI~1^Vz$GntTb9IN-!%oD=VNfhpxP|nl<{i;WD-}lQ7dQ`Yz8e8K9W18#9fsrZuj!E2r7A^ew?M0=Lhv1S%h)uBRCs
Ry1a&hb~4k!>!Y|Xfg07cQnJbtT?8#AE{uiL^lL3dp7PYJFjgglQ1bX{xDK7(J}zK86@d02r&FNhpywL88#O&eKXlKjVm9WoTw$H
60;c~%eB=o8!yi*p08@QW+qxFSg|=M2C<~N<1Jn^IV{^Tw6<-h%`|GP+qY(}6fzw$*)}_~rnQSKgRoY){4o@=VzhBFLa>}R&ofZ1
2DO~1k22k;5U|~_O0ZNjdn`Ax-MA~CMzXFWZKtNUT(3VZ6fVIs?krxkT(5Jqk+Bdkb1<%}t}7C?L^TLDoG2-*X0FY!B{st?2DO?s
A+)A5pfVY>A0@gm@H42i8L0lO@TaIQIV`v|5VWYSvaS5F4z0nm&#$<y@G~DBqA>)ji7~~t2rxvo9WtslakpeR<29JFtT0%&oS;gq
8Km8?8Mqmw(KJLe`ZAs~Z72S=WV6YtS}1QesH({>Z6`!CWHY9-DXjji05F)cwmE1wD>EUmZ?aA_%Q1(l{;cjS!!4q>{wO7$mbH5*
X08CXm@;axU@=m(sxe44e=>)vEwrv9kumT$gRn6){x*#-U@_0Lb1>;LH?dYSS}4~uJG1Pu@Ta1!b2QU2KQ*qSoHV90i>%`*ku58$
P_Z8+@T<Wxe=;i{zO!vLPPo&t->=;$i#B^UoFq&u*Egm!Z8dW?aj`$GAE|A*#X5(yD=QfwMlR!}88nNmPBsWIL^WnE-!HJT-83ID
7qvAm>@oJR>8@ZU@GC2?1gbTzq9stR_%lv6b-3j;1hkg5R<1v(vNf1AZ6~6w<2O(-NH^mpqAh#2^f_L%8?P_9A2A)Wg)>$%Ew(wR
<1wr-zAsoYH7+r<+c$x&UOA#6ADs#>5;KD^8I&_K2&{*yuBT`<E2Cz#88p*1F*snYZ!|wKk*)eJH7+$YptfKoaV?85NHKRV47P`=
eYNf^U@3<xuB(_XF|;qOqN#1CZL5JXs491|xVf-2uC+g@HMV3kA0?=!<FSpks3uadn6gGL>8?mI!?B#GKQS2;+c8?CA2s?kO009R
yfC;fs5JVnfvrd}1TIXqJu*2c*Ru$$?kq+soG{6@S|k~u*)IGs3bVGi1TH5r=`P(ks3NMd8Jy!OAEA4weJ`4^Gqd!ud9f5S<E1sU
oG5Cv6td4Vv@lXQs3P4c6f|lyRyG+hn64kGn6jQT1~)4w60=6GA04!`?yN>MuA_Id6t)60jV}VT*)$5P&#S{J0D!?VjkRdC*|fGb
u(G(eA0fP`7qO@^gS5D=Be_PhM6*URbFiGGldv(guCI+NE1wLqU?q35=d(F5Ijp3x1TLbn!7|4+TCgWEeJ?#SDXglodoaneTBPtZ
B_5Hjf3gIwFRk`A4lS0myfhiC87v{NCoz*Wfi()NPO{ast}g_t87v_-->;mg1TFwDDKOzOR<4aVA2o-zV67PxoFM+FUNki}85l^l
4y_q1s5BQb*)B7;-84Ni`YvxY;j&DtL^FG=_OM1S$*visD>dOVqA7(lP%$Mc@VW4_>9RsF#WX@TDX?0wyfpMJKQZI6?l7XfShu1n
Myhu*AEkRRoS>q&_BQr5&oA(=ptz_aV69p?S|sH#Xfe$&Rx+fp&9oo4863|w85kKXthN~-3^EcmW~Qzy_AsI;ZMWI3C$()gyey)z
8!!AZAvUBmrn9WHqN$uLDX`bG86Y9F{xtHkV6l%fYAoe205G;QhpKHS1T?Or&#M

06bDU{5tluIkvL8jX0J%gSbesBf2lT$2HkJp1Ni_eZB6q
"""
